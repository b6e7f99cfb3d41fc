"""Profiles, logged days, and the targets that adapt to them."""
