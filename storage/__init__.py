"""Tables, migrations and queries. Specs and messages are kept as JSON that this package does not read."""
