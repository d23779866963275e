"""One module for each command. Heavy imports stand inside the functions, so that a command loads only its own."""
