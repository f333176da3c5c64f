"""The copy of the books: schema, loading and ledger primitives. It knows no question."""
