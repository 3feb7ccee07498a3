# The compiler's heartbeat, sent ten times a second and on every change.

Token token           # The current token.
bool latched          # An emergency stop holds.
string question       # The id of the request that awaits a yes or no, if any.
string question_risk  # Its risk. High needs a typed or clicked yes.
string running        # The id of the plan being carried out, if any.
bool driving          # A person is driving through cmd_vel.
bool state_known      # The robot's state is fresh and valid.
string goal           # The id of the goal that is open, if any. `running` is its step.
