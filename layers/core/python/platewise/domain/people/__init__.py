"""The person: profile, health and targets."""
