"""`funfair`, with each line of standard input put on SDL's queue as a key press: for benchmarks and tests."""

import os
import sys
import threading
from importlib import import_module


def _type() -> None:
    import pygame

    from hardware.controls.keyboard import SCANCODES

    while data := os.read(sys.stdin.fileno(), 1024):
        for key in data.decode().split():
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, scancode=SCANCODES[key]))


if __name__ == "__main__":
    main = import_module("main").main  # first, because it quiets pygame's greeting
    threading.Thread(target=_type, daemon=True).start()
    sys.exit(main())
