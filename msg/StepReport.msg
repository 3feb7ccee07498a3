# How the bridge's work on one step ended.

Origin origin   # From the step.
uint64 number   # From the step.
string outcome  # done, stopped, failed or unknown.
string reason   # The cause, in English, unless done.
