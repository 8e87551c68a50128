"""Animated glTF shots."""
