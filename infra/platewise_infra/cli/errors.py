"""What a command raises to stop with a message."""


class CommandError(Exception):
    """Printed on standard error with no traceback; the exit status is 1."""
