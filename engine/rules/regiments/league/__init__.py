"""What the territory campaign brings to the table: its army limits and its spies."""
