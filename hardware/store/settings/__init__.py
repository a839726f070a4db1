"""The settings file: reading, checking, saving and restoring it."""
