"""The window. No other package imports pygame."""
