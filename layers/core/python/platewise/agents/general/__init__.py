"""The general agent: it decides on tool steps and takes them. Its tools are handed to it."""
