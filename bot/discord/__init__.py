"""The Discord adapter: events in, messages out."""
