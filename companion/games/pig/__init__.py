"""PIG and HORSE: match the shot that was set, or take a letter."""
