"""The canvas's size, one type scale and one spacing scale."""

from pygame import Rect

Point = tuple[float, float]

WIDTH, HEIGHT = 1920, 1080
CANVAS = Rect(0, 0, WIDTH, HEIGHT)
MIDDLE = WIDTH // 2

# Read from ten metres: nothing is smaller than SMALL.
SMALL, BODY, LARGE, TITLE, HUGE = 30, 38, 52, 84, 200

XS, S, M, L, XL = 8, 16, 24, 40, 64

HINT_BAR = Rect(0, HEIGHT - 76, WIDTH, 76)
