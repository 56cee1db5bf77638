"""The Bridgehead engine. Only `engine.api` is public."""

__version__ = "1.0.0"
