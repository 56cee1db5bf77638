"""The table, in inches: shapes, formations, terrain, sight, paths and the current."""
