"""Descriptions of a game that need no window."""
