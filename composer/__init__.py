"""Results to Russian. All wording that Python shows lives here."""
