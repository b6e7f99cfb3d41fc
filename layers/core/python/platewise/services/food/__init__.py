"""The foods and recipes that a person can use, and their pantry."""
