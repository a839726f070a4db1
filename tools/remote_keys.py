"""`funfair`, with each word on standard input put on SDL's queue as a key press: for benchmarks and tests."""

import os
import sys
from contextlib import suppress
from unittest.mock import patch


def run() -> int:
    from main import main  # noqa: I001 (first, because it quiets pygame's greeting)
    import pygame

    from hardware.controls.keyboard import SCANCODES

    pump = pygame.event.get
    os.set_blocking(sys.stdin.fileno(), False)

    def get() -> list[pygame.Event]:
        """Keys wait in the pipe as they would in the system's queue. A thread would also wait for Python."""
        with suppress(BlockingIOError):
            for key in os.read(sys.stdin.fileno(), 1024).decode().split():
                for kind in (pygame.KEYDOWN, pygame.KEYUP):
                    pygame.event.post(pygame.Event(kind, scancode=SCANCODES[key]))
        return pump()

    with patch.object(pygame.event, "get", get):
        return main()


if __name__ == "__main__":
    sys.exit(run())
