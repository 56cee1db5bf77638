"""The screens that every kind of campaign shares. A kind adds its own through a `Face`."""
