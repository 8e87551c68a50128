"""Reading tracks in every format, and playing them as frames."""
