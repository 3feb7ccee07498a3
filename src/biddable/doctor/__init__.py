"""Finds out what would keep a graph from working. Nothing here moves a robot."""
