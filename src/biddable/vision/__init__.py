"""Finds things and open floor in a picture, and works out where they lie."""
