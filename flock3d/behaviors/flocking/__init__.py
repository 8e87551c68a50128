"""How a bird responds to its flockmates, and how it flies on its own."""
