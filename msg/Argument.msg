# One argument of an action.

string name    # As the catalogue declares it.
float64 value  # In SI units and radians.
