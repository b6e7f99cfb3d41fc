"""The built-in planner. Only `request` is free of NumPy, so import the modules by name."""
