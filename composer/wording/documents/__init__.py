"""The card of one document or catalog entry."""
