"""What is kept between evenings: games, players and house rules."""
