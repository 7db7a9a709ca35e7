"""What happens in a game: rules, words and the journal."""
