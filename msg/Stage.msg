# When an utterance passed one stage of the graph. For inspection: no decision rests on it.

string name                    # Such as heard, understood, judged or finished.
builtin_interfaces/Time stamp  # Wall clock of the host that ran the stage.
