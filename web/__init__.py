"""The JSON API, the chat page and the saldo entry point."""
