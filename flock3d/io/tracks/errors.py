"""The errors of reading tracks."""

from flock3d.core.errors import Flock3DError


class TrackDataError(Exception):
    """Tracks that are malformed or ambiguous. The message calls the file "it"; the pipeline puts its name in front.

    `options` continues the reason with the options of a command that would settle it, if there are any.
    """

    def __init__(self, reason: str, options: str = "", row: int | None = None) -> None:
        super().__init__(reason + options)
        self.reason = reason
        self.has_options = bool(options)
        self.row = row  # the label of the offending row in its table's index


class TrackQuestion(Flock3DError):
    """Tracks that can be read once the user has said how. `reason` is the message without a command's options."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason
