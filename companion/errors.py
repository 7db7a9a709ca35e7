"""The one error that people are shown."""


class InputError(Exception):
    """Bad input. The message is complete: it names the file or value, and the cause."""
