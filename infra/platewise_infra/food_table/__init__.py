"""Builds the packaged table of foods as they are eaten, from the USDA's files."""
