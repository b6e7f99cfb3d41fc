"""Commands on the profile and its targets."""
