"""Convoy, the scenario that docs/tutorial.md makes. Change the two together."""
