"""1C's own SQL tables as a transport, on SQL Server or PostgreSQL. It sends nothing but SELECT."""
