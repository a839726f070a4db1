"""The `funfair` command, and `python -m funfair`."""

import sys
from pathlib import Path


def main() -> int:
    """Puts Funfair's modules ahead of any others with their names, and runs it."""
    # An editable install has no copy of them here. It has the checkout on the path.
    places = Path(__file__).parent, *map(Path, sys.path)
    root = next(place for place in places if (place / "game" / "shared_settings.py").is_file())
    sys.path.insert(0, str(root))
    from main import main as run

    return run()


if __name__ == "__main__":
    sys.exit(main())
