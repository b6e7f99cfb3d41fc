"""Logs as files: other apps' exports, and our own."""
