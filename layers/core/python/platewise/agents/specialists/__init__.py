"""The workout, diet, scheduler and supplement agents: what they know, and their interview."""
