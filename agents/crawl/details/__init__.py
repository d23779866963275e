"""Crawl code for the pages that a list links to: one row a page. Runs in a worker."""
