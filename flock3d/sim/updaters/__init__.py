"""The stages of a step that no bird can do alone. Each is a `plan.Updater`, and runs in numpy after the kernels."""
