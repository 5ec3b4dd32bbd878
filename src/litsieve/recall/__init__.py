"""Finding candidates by keyword and by meaning."""
