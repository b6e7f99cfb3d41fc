"""Browsing recipes, and importing and editing one's own."""
