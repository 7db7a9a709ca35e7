"""Swoosh: the race to say a word that holds three dealt letters."""
