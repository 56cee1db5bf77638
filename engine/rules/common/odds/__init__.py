"""Chances and spreads: exact where the dice allow, and otherwise rehearsed."""
