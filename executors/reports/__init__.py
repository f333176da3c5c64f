"""Account reports, lists of documents, overviews and answers about Saldo itself."""
