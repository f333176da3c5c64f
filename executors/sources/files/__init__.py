"""Files saved from 1C, read into the records of the store."""
