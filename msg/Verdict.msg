# The compiler's decision on a request. A confirmed question is followed by a second verdict.

string ACCEPTED=accepted
string ASK=ask
string REFUSED=refused

Origin origin           # The request judged.
string decision         # One of the constants above.
string rule             # The rule that decided.
string reason           # Why, in English.
string action           # The action that the rule concerns, if it concerns one.
Call[] steps            # The compiled plan. Empty when refused.
string risk             # read_only, routine, consequential or high.
Contract[<=1] contract  # For a goal: its limits, narrowed to what the settings allow.
