import time


def wait_for(condition, patience=30):
    """Returns the condition's first true value. The patience only keeps a failure from hanging."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return value
