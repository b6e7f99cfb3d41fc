"""Commands on workouts and the day's schedule."""
