# Halts the robot. An empty message is a valid stop.

Origin origin   # Optional. With an id, a Result says whether the robot came to rest.
bool emergency  # Also latch, until a person resets it.
