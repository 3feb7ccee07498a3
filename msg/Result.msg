# How a request or a stop ended. Each gets exactly one.

string DONE=done
string REFUSED=refused
string UNCONFIRMED=unconfirmed
string STOPPED=stopped
string FAILED=failed
string UNKNOWN=unknown

Origin origin     # The request or stop.
string outcome    # One of the constants above. Done means that the robot's state showed it.
string rule       # The rule or event that ended it.
string reason     # The cause, in English.
string action     # The action that the cause concerns, if it concerns one.
Call[] steps      # The compiled plan, if there was one.
uint32 completed  # How many of its steps were done.
