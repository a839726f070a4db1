"""Everything outside the process."""

import game  # noqa: F401 (installs the old names)
