"""Errors that are fit to show to a person. The HTTP layer maps each class to a status."""


class PlatewiseError(Exception):
    """`detail` is text for a person, and `code` is stable for programs."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class InvalidError(PlatewiseError):
    """The request is understood and cannot be done as it stands."""


class NotFoundError(PlatewiseError):
    """There is no such thing, or it is someone else's."""


class ConflictError(PlatewiseError):
    """The request clashes with what is stored now."""


class TooLargeError(PlatewiseError):
    """The input is past a limit on size."""


class RateLimitedError(PlatewiseError):
    """The user has asked too often."""


class UnavailableError(PlatewiseError):
    """A failure of ours that may pass."""
