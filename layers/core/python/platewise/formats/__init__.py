"""Reading and writing files: recipes in; lists, calendars and records out."""
