"""The stack on one machine: the real handlers and state machine, on moto, behind a gateway."""
