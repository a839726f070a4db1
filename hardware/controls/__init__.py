"""Keyboards and gamepads."""
