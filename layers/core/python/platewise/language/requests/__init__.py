"""Everyday requests and log statements, read from the words that a person types."""
