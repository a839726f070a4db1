"""Commands beside the show."""

import game  # noqa: F401 (installs the old names)
