"""The trained classifier: what a clause asks for, and which of its words name a food."""
