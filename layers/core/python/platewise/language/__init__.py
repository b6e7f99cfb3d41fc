"""The built-in interpreter: from words to typed facts, with no model."""
