"""Umpire mode: the table, with tools that ask no rule for leave."""
