"""1C's objects as the store's records, whichever transport brought them."""
