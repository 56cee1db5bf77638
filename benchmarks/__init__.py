"""Measurements of speed, which are run by hand."""
