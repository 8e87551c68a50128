"""Scene files: loading, saving and migrating them."""
