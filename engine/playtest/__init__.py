"""Batches of games between computer players, and their statistics."""
