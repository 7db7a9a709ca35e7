"""The lobby and the play screen, which draws any game from its `View`."""
