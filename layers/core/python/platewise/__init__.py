"""Platewise: meals, workouts and the rules behind them."""
