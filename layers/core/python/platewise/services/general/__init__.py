"""The general agent, which takes every message after onboarding, and its tools."""
