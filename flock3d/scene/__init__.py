"""The constant description of a run: its settings, files and events, and the world and creatures built from them."""
