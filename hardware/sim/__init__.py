"""Simulated tables, photographed by a simulated camera."""
