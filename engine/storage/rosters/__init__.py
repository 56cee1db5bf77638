"""Importing army lists from the tools that players use."""
