"""Synthetic crops of single pieces, on which the letter classifier is trained and tuned."""
