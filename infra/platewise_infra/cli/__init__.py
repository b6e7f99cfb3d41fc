"""The command line: one module for each command, and a client of the HTTP API."""
