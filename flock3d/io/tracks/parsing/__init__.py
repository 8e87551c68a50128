"""Parsing titles, headers, numbers, dates and poses, for the readers and the assembly alike."""
