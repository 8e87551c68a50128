"""Reading models and tracks, and writing tracks, films and USD."""
