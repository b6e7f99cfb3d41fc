"""The ports, on AWS and on model providers."""
