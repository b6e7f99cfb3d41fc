"""Agents: each works with the built-in engine alone, and with a model where there is one."""
