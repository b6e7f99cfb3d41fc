"""The log, and the views of a day, of progress and of the calendar."""
