"""Ranked fantasy battles."""
