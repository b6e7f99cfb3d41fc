"""Functions that a schedule or a queue invokes."""
