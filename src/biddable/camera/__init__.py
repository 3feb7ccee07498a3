"""Frames from a camera, and the geometry that gives their pixels a direction."""
