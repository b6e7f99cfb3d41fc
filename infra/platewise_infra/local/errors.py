"""Reasons why the local stack cannot start, worded for the person who started it."""


class LocalError(Exception):
    pass


class FolderInUseError(LocalError):
    """Another process holds the data folder."""
