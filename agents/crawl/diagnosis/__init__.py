"""Tell rows that can be trusted from a wall, an error page, an empty list and code that no longer fits."""
