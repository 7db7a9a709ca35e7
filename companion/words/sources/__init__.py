"""Builds the shipped word list from Debian's packages. The app itself never imports this."""
