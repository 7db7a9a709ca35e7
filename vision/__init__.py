"""Pixels into readings."""
