"""The steps of the plan workflow. Each may be run twice, and does its work once."""
