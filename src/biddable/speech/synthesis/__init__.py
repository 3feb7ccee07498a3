"""Text to sound: the engines, and the process and cache that they run behind."""
