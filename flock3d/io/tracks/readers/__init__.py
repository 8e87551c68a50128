"""One module for each format of tracks. `../formats.py` lists them, and `dispatch.py` says what each provides."""
