"""Stored meal plans and their versions."""
