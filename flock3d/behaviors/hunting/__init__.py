"""Hunters, and how prey respond to them."""
