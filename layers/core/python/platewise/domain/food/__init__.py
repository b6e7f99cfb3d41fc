"""Foods, recipes, allergens, diets and units."""
