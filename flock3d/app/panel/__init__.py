"""The imgui panel."""
