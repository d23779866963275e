"""The agent core, and the roles that turn a sentence into a running subscription."""
