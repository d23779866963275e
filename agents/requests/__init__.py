"""From a sentence to a spec, and back."""
