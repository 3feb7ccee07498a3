# Asks the compiler for a plan. The topic says who chose it: `request` for a person's own
# words or clicks, `proposal` for a model or any other guess.

Origin origin           # The utterance behind the request.
Call[] calls            # What was asked for, in order, without posture prerequisites.
Contract[<=1] contract  # In place of calls: open a goal with these limits.
