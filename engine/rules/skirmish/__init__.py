"""Model-by-model fantasy skirmishes."""
