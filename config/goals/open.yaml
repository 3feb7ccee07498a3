# The limits of a goal that is given in free words. A model flies it, since it has no script.
version: 1
goal: do as you said
success: acted
allow: [stand_up, walk, turn]
allow_if_able: [arc, gaze]
budget: {steps: 120, seconds: 420, metres: 10, model_calls: 12}
