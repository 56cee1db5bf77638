"""Science-fiction squads: units of loose models that keep together."""
