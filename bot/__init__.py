"""The outside: command line, settings, wiring and chat adapters."""
