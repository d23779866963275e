"""Numbers, dates, stock wording and versions, read from the text that pages write them in."""
