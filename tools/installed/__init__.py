"""The `funfair` package of an installation. `pyproject.toml` puts this folder's files in place.

A wheel keeps `main.py`, `game` and the rest inside this package, because other packages have those names too.
`funfair.pth` imports this module whenever Python starts, so it loads as little as it can.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder

TOP_LEVEL = "main", "assets", "game", "hardware", "scenes", "tools"


class LastResortFinder:
    """Lets a program import `game` or `main` by that name, if nothing else on its path has it.

    A plain entry in `sys.path` would hide packages on later entries, and any without an `__init__.py`.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in TOP_LEVEL and (spec := PathFinder.find_spec(name, __path__)):
            sys.path.extend(__path__)
            return spec
        return None


sys.meta_path.append(LastResortFinder())
