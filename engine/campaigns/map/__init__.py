"""The map campaign: two teams march over an island of hexes, and burn each other's camps."""
