"""What a unit's action is called: `location::name`."""

KEY = r"[\w.-]+::[\w./-]+"
