"""What the assistant can do, in one module for each kind of wish."""
