"""Drawings of models and terrain, made of polygons so that they are sharp at any zoom."""
