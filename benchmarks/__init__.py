"""Speed, measured. Run a module from the project root: `uv run python -m benchmarks.checks --help`."""
