"""The picture of the table: terrain, units, marks and their animation."""
