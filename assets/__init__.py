"""Data that ships with the game: troops, armies, rule text and fonts."""

from pathlib import Path

ASSETS = Path(__file__).parent
