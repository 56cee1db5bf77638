"""Jengen: a dawn assault by raft on a fortified river port."""
