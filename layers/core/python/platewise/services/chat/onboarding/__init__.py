"""The interview that makes a first profile."""
