"""Read and write files: recipes in; lists, calendars and records out."""
