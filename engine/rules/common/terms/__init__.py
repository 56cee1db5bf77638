"""Deployment zones, objectives and victory, as a scenario states them in data."""
