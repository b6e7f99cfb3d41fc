"""Commands on the shopping list and the pantry."""
