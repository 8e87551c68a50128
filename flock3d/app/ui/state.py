"""The window's own switches, which are not part of a scene."""

from dataclasses import dataclass


@dataclass
class UiState:
    shows_panel: bool = True
    shows_keys: bool = False
    fullscreen: bool = False
    wants_screenshot: bool = False

    def toggle_panel(self) -> None:
        self.shows_panel = not self.shows_panel

    def toggle_keys(self) -> None:
        self.shows_keys = not self.shows_keys

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen

    def request_screenshot(self) -> None:
        self.wants_screenshot = True
