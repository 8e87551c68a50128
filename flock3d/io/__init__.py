"""Reading tracks and writing exports."""
