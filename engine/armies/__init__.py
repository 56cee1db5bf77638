"""Profiles, equipment and army lists, as data."""
