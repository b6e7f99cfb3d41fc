"""Ingredient lines, read into foods in grams."""
