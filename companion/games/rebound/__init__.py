"""Rebound: add a card to the table, and say a word that holds every letter on it."""
