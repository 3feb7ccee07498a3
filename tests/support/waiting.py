import time


def wait_for(condition, what="the condition", timeout=30.0):
    """Poll until `condition` returns something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.01)
    return value
