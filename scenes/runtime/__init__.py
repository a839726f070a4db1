"""The loop, the window, and the stack of scenes."""
