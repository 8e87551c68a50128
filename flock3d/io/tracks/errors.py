class TrackDataError(Exception):
    """Tracks that are malformed or ambiguous. The message calls the file "it"; the pipeline puts its name in front."""

    def __init__(self, reason: str, row: int | None = None) -> None:
        super().__init__(reason)
        self.row = row  # the label of the offending row in its table's index
