"""The operator's controls and views: the flames, the window on the laptop, and consoles."""
