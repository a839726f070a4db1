"""A frame as a PNG file."""

from io import BytesIO
from pathlib import Path

import pygame

from hardware.store.files import check_output, write_output


def check_writable(path: Path) -> None:
    check_output("--screenshot", path)


def save_screenshot(frame: pygame.Surface, path: Path) -> None:
    png = BytesIO()
    pygame.image.save(frame, png, "frame.png")
    write_output("--screenshot", path, png.getvalue())
