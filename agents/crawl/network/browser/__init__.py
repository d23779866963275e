"""Pages that are built by JavaScript, read in Chromium."""
