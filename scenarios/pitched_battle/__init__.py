"""Pitched Battle: any two armies, on even terms."""
