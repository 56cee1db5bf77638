"""The map campaign's screens."""
