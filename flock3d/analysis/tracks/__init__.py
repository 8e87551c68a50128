"""The analyses of tracks."""
