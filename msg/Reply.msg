# What the robot says. A long reply comes a sentence at a time.

Origin origin   # The utterance answered. Its language is the reply's.
string text     # May be empty in a final message.
bool question   # Asks for a yes or no to the compiler's open question.
bool final      # The last message about this utterance.
bool fixed      # Made only of stock phrases, so its sound may be kept on disk.
string route    # The tier that understood it: stop, phrase, similar, model or none.
string outcome  # When final: a Result outcome, or answered when no action was asked for.
string rule     # When final: the rule of the Result behind it, if there was one.
string reason   # When final: the cause of the outcome, in English.
Call[] steps    # The compiled plan, if there is one.
