"""Errors that end a command with one line and no traceback."""


class JobError(Exception):
    exit_status = 1


class UsageError(JobError):
    """Wrong arguments or settings."""

    exit_status = 2
