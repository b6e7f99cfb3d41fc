"""Browse recipes, and import and edit one's own."""
