"""The interactive application, offscreen rendering, and the checks of `flock3d doctor`.

Each package imports only from those below it in this list:

    doctor     the checks of `flock3d doctor`
    offscreen  pictures and films without a screen
    window     the main loop, and one frame of the application
    overlays   what is shown over or below the picture
    panel      the control panel
    input      the mouse and keys in the picture
    ui         the imgui context, the theme and generic widgets
    files      opening, reloading and saving
    editing    the session, and undo
    running    stepping the simulation against the real clock
"""
