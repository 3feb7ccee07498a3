# Work for the brain that is not an utterance. Whatever comes of it counts as a model's choice.

string GOAL=goal
string SEE=see
string REMEMBER=remember
string RECALL=recall
string FORGET=forget

Origin origin  # Who asked, and when.
string kind    # One of the constants above.
string text    # The goal in words, the topic of a memory, or the name of a goal file.
string source  # For a goal: the contents of its file, if it has one.
