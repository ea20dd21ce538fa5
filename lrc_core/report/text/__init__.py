"""Results as words and tables, for any medium."""
