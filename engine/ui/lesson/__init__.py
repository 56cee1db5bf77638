"""A guided game: the coach that shows a scenario's tips at the table."""
