"""The scenarios that ship with the game, one folder each."""
