"""The stages of a step that no bird can do alone. Each is a `plan.Updater`, in numpy; `../compiled/` has a twin."""
