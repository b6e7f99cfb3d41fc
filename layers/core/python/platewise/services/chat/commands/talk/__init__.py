"""Commands that are about the conversation, or that only answer."""
