"""Readers of foods, dishes, diets, allergies and wishes."""
