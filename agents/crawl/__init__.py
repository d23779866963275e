"""Fetching pages, writing crawl code for them and running it in the sandbox."""
