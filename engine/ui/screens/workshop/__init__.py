"""The workshop: making, checking and sharing scenarios."""
