"""Trains the built-in reader from the examples beside each command: `make train`."""
