"""Runs that make and change plans, and the scheduled work that starts them."""
