"""Commands on meals, recipes and plans."""
