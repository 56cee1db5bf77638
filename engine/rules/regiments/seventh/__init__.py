"""The 7th edition, as its differences from the 8th."""
