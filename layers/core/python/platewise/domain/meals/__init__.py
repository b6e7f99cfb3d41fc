"""The week of meals: planning, checking and shopping for it."""
