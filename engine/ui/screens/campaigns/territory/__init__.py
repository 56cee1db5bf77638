"""The territory campaign's own screens."""
