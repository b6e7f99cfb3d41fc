"""One module for each HTTP function: a `router`, its `NEEDS`, `build` and `handler`."""
