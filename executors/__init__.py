"""The data layer: a query in, a verified result out."""
