"""The Lambda functions: thin modules that turn an event into one call of a service."""
