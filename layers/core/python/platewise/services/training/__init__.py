"""Workouts, and the lifts that set their loads."""
