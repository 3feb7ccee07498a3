"""Replies to sound in the room: what is said, when, and through which speaker."""
