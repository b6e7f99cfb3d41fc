"""One module for each step of the plan workflow."""
