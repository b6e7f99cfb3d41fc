"""Commands that write and read the log."""
