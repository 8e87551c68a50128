"""Reading models, and writing tracks."""
