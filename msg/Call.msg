# One action with its arguments.

string action    # A name from the robot's catalogue.
Argument[] args  # Arguments left out take their defaults.
bool inserted    # Set by the compiler on a change of posture that it added.
