"""How a transaction can fail. Either way, nothing of it is kept."""


class StorageError(Exception):
    """The database cannot be opened, read or written."""


class ConflictError(Exception):
    """Someone else changed the same thing first. Read again and decide again."""
