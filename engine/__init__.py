"""The Bridgehead engine. Only `engine.api` is public."""
