"""What is shown over or below the picture: badges, toasts, the inspector, plots and lessons."""
