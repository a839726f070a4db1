"""What goes into the download: modules, assets, packages, the manual and licences."""

import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from assets import ASSETS
from game.errors import SetupError

HERE = Path(__file__).parent
ROOT = ASSETS.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OWN_PACKAGES = "assets", "game", "hardware", "scenes", "tools"
# The last two would each bring a threading library, and the search runs on one thread.
UNUSED = "curses", "readline", "tkinter", "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"
# The PDF library needs Pillow, but no printout has a picture in these formats, or text drawn by it.
UNUSED_OF_PILLOW = "PIL._avif", "PIL._webp", "PIL._imagingft"
OTHER_LICENCES = HERE / "licences"
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.(py|pyc|pyi|html)$)", re.IGNORECASE)


def own_modules() -> list[str]:
    """All of them, because children and some commands are imported only by name."""
    sources = (path for package in OWN_PACKAGES for path in (ROOT / package).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources)
    bundled = (name for name in names if not name.startswith(("tools.download", "tools.installed")))
    return ["main", *sorted(name.removesuffix(".__init__") for name in bundled)]


def asset_files() -> list[Path]:
    return sorted(path for path in ASSETS.rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc"))


def copy_manual(folder: Path) -> None:
    """For a venue with no internet. Its pictures would make the zip too large."""
    shutil.copytree(ROOT / "docs", folder / "docs", ignore=shutil.ignore_patterns("pictures"))
    for path in ROOT.glob("README*.md"):
        shutil.copyfile(path, folder / path.name)


def needed_packages() -> dict[str, metadata.Distribution]:
    """Funfair's dependencies on this system, and theirs. Raises SetupError if any but numba is missing."""
    found: dict[str, metadata.Distribution] = {}
    wanted = ["numba", *_names_in(PROJECT["dependencies"])]
    while wanted:
        if (name := wanted.pop()) not in found:
            try:
                found[name] = metadata.distribution(name)
                wanted += _names_in(found[name].requires or ())
            except metadata.PackageNotFoundError as error:
                if name != "numba":
                    raise SetupError(f"{name} is not installed. Run: python3 tools/start.py build") from error
    return found


def _names_in(requirements: Iterable[str]) -> Iterator[str]:
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            yield canonicalize_name(each.name)


def excluded_modules() -> list[str]:
    """Whatever else is installed, such as jax or pytest, even if a needed package could make use of it."""
    needed = needed_packages().keys()
    others = (
        module
        for module, packages in metadata.packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, packages)) and module not in ("main", *OWN_PACKAGES)
    )
    return [*UNUSED, *UNUSED_OF_PILLOW, *others]


def copy_licences(folder: Path) -> None:
    """Raises SetupError for a package whose licence cannot be found."""
    shutil.copytree(OTHER_LICENCES, folder / "libraries")
    for name, source in _licences():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def _licences() -> Iterator[tuple[str, Path]]:
    """Each with its name in the download."""
    for pattern in PROJECT["license-files"]:
        yield from ((f"funfair/{path.name}", path) for path in ROOT.glob(pattern))
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    yield "python/LICENSE.txt", next(path for place in places for path in place.glob("LICENSE*.txt"))
    # PyInstaller's own code starts the program.
    for name, package in (needed_packages() | {"pyinstaller": metadata.distribution("pyinstaller")}).items():
        files = [file for file in package.files or () if _LICENCE_FILE.match(file.name)]
        if not files and not (OTHER_LICENCES / f"{name}.txt").exists():
            raise SetupError(f"{name} comes without its licence. Save it as {OTHER_LICENCES / name}.txt.")
        for file in files:
            # Flat, because Windows limits the length of a path.
            flat = "-".join(part for part in file.parts[1:] if part != "licenses") or file.name
            yield f"{name}-{package.version}/{flat}", Path(file.locate())
