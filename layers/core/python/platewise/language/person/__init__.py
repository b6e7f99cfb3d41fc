"""Readers of what a person says of their body, health, training and routine."""
