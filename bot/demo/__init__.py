"""A guided first try, on a site of our own."""
