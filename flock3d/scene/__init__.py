"""Settings, scene files and events."""
