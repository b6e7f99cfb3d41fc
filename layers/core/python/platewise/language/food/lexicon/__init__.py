"""What words imply: the foods that a dish, a sauce, a brand or an adjective usually holds."""
