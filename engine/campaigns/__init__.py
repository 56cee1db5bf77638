"""Seasons of battles, kept as journals. Nothing here needs a window."""
