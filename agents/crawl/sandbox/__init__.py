"""Where untrusted pages and code are handled: Monty for the code, inside worker processes that can be killed."""
