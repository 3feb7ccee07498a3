# Follows one utterance through request, verdict, steps, result and reply.

string id        # Unique to the utterance. A repeated id is dropped.
string input     # The console, microphone or page that it came from, as named on `presence`.
string language  # en, ja or zh. Empty when not yet known.
Token token      # Taken when speech or typing began.
float64 sent     # Time in the newest token that the sender held when it sent this message.
Stage[] stages   # The stages passed so far, in order.
string goal      # For a step of a goal: the id of the request that opened it.
