"""Readers of dates, times, amounts and sets."""
