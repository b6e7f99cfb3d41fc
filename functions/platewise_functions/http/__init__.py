"""What every HTTP function shares: the app, the caller, errors and idempotency."""
