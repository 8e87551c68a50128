"""The memory that Python shares with the prebuilt kernels: its layouts, and the world packed into them."""
