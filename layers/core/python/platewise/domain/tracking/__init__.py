"""What a person logs, and what follows from it."""
