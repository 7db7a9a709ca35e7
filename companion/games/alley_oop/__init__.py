"""Alley Oop: thirty seconds to find the longest word that holds three dealt letters."""
