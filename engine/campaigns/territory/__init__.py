"""The territory campaign: a league in which realms are staked on battles."""
