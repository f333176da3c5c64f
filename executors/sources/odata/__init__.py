"""1C's standard OData interface as a transport. It sends nothing but GET."""
