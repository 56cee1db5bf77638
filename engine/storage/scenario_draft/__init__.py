"""A scenario as it is being edited, with no window."""
