"""The one error that is shown to people as a sentence, without a traceback."""

# sysexits.h's EX_CONFIG: starting again with the same settings would fail again.
EXIT_CANNOT_START = 78


class BiddableError(Exception):
    """Bad input or a missing part. The message names the cause and, if known, the fix."""
