# A moment as the safety compiler saw it. It orders events across topics and hosts.

string boot   # Changes whenever the compiler starts.
uint64 stops  # Stops and takeovers so far. A lower count than the compiler's is superseded.
float64 time  # The compiler's monotonic clock, in seconds.
