"""The island and its banners, drawn in sides of a hex with y to the north."""
