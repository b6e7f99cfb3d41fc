"""Exercises, weekly programmes and progression."""
