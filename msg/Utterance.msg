# What a person said or typed.

Origin origin  # Who said it, and when.
string text    # Empty when a recording held no speech.
bool spoken    # The text is a transcript.
bool handled   # A stop or an answer that the input has passed straight to the compiler.
