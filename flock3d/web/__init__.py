"""A flock as one web page. Python makes its payload, and the modules in `viewer/` play that."""
