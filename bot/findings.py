"""What each part of `paperroute doctor` reports."""

Finding = tuple[bool, str]  # whether all is well, and a line that says so or says what to fix
