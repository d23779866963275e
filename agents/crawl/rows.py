"""What crawl code returns."""

# Dates are ISO 8601 text and links are absolute URLs, so a row is plain JSON.
Value = str | int | float | bool | None
Row = dict[str, Value]
