"""Recipes from other people's files. `files.read_recipes` tells the format by the content."""
