"""Bridging the Gap: a raiding party fells trees to cross a guarded river."""
