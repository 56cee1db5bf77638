"""Watching a game back."""
