"""Finding, reading and safely writing files."""
