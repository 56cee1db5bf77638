"""Choosing, building, importing and exporting armies."""
