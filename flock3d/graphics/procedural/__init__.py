"""Textures and vegetation generated from fixed seeds. Changing the order of the random draws changes every image."""
