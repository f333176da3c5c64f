"""A file from a bank, a counterparty or 1C, compared with the books."""
