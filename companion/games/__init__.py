"""One module or package per game."""
