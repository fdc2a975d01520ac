"""The exception for faults in a user's input, which commands print without a traceback."""

from os import PathLike


class InputError(Exception):
    """A fault that the user can mend. The message is one line: where, what is wrong and what to do."""

    def __init__(self, message: str, path: str | PathLike[str] | None = None, line: int | None = None):
        place = ":".join(str(part) for part in (path, line) if part is not None)
        super().__init__(f"{place}: {message}" if place else message)
