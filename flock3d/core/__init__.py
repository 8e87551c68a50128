"""Errors, file access and setting declarations, which every floor above may use."""
