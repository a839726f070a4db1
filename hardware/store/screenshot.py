"""A frame as a PNG file."""

import os
from io import BytesIO
from pathlib import Path

import pygame

from game.errors import SetupError


def check_writable(path: Path) -> None:
    """Asked before the show, so that a slip in the path is not found out only at its end."""
    if path.is_dir():
        raise SetupError(f"--screenshot cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise SetupError(f"--screenshot cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise SetupError(f"--screenshot cannot write {path}: permission denied.")


def save_screenshot(frame: pygame.Surface, path: Path) -> None:
    png = BytesIO()
    pygame.image.save(frame, png, "frame.png")
    try:
        path.write_bytes(png.getvalue())
    except OSError as error:
        raise SetupError(f"--screenshot cannot write {path}: {error.strerror}.") from error
