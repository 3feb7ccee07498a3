# What a goal may do, and how much of it. The compiler enforces it.

string[] allow      # Actions that run with no further question.
string[] ask        # Actions that still ask, each time.
uint32 steps        # Most actions asked for, whether or not they run.
float64 seconds     # Longest time from the yes to the end.
float64 metres      # Most distance asked for.
uint32 model_calls  # Most calls to a language model.
