"""Shopping lists and their ticks."""
