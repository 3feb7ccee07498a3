# Sent as the robot's voice starts and ends each sentence.

Origin origin  # The reply being spoken.
string text    # The sentence.
bool active    # True from just before the sound starts until it has ended.
bool question  # The sentence belongs to a question.
bool asking    # A question is waiting to be said or being said. It ends when this clears.
