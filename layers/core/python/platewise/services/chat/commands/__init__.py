"""What chat can do. A command is one module in a feature's folder, with its examples beside it."""
