# The compiler's order to the bridge. All kinds share one topic, so that they keep their order.

string PERFORM=perform
string DRIVE=drive
string HALT=halt

string kind                # One of the constants above.
Origin origin              # The request served, with a token from the moment of sending.
string epoch               # Must equal the bridge's, so that no step outlives a stop.
uint64 number              # Rises with each step. The report repeats it.
Call call                  # For perform: the action.
geometry_msgs/Twist twist  # For drive: the velocity. For perform: the speed limits.
