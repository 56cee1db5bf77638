"""Quiet sounds: which goes with what happens, how each is made, and their playing."""
