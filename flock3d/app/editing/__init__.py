"""The open scene, the changes that the user can make to it, and undo. Nothing here needs imgui."""
