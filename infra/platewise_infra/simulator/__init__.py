"""Runs queries through the API as seeded users, and records how each one went."""
