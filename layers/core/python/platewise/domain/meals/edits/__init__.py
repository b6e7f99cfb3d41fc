"""Changes to a stored plan. Free of NumPy: a swap is handed the planner that it calls."""
