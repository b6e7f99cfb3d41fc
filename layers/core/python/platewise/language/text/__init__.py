"""A message as words: its normal form, its numbers and its spelling."""
