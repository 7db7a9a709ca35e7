"""The practice table: simulated people and pieces in front of the real camera code."""
