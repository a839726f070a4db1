"""The loop, and everything that is seen and heard."""

import game  # noqa: F401 (installs the old names)
