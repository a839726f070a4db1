"""`python3 tools/start.py build [FOLDER]`: builds the download for this system, as a folder and its zip."""

import argparse
import platform
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from game.errors import SetupError
from tools.download.contents import HERE, PROJECT, ROOT, copy_licences, copy_manual
from tools.exit_status import exit_status

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
MACHINE = platform.machine().lower().replace("amd64", "x86_64").replace("aarch64", "arm64")
NAME = f"Funfair-{PROJECT['version']}-{SYSTEM}-{MACHINE}"
READ_MES = "Read me.txt", "Lies mich.txt"


def build(into: Path) -> int:
    """An earlier build stays until this one is whole."""
    into.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=into) as scratch:
        folder = Path(scratch, NAME)
        copy_licences(folder / "Licences")
        copy_manual(folder / "Manual")
        for name in READ_MES:
            shutil.copyfile(HERE / name, folder / name)
        for part in _freeze(Path(scratch)):
            part.rename(folder / part.name)
        archive = zip_folder(folder)
        if (into / NAME).exists():
            shutil.rmtree(into / NAME)
        folder.rename(into / NAME)
        archive = archive.replace(into / archive.name)
    print(f"Built {into / NAME} and {archive.name}, which has {archive.stat().st_size / 1e6:.0f} MB.")
    return 0


def _freeze(scratch: Path) -> list[Path]:
    """Returns the programs, and the folder of libraries beside them."""
    places = f"--distpath={scratch / 'frozen'}", f"--workpath={scratch / 'work'}"
    command = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, str(HERE / "funfair.spec")]
    if subprocess.call(command, cwd=ROOT):
        raise SetupError("PyInstaller failed. Its own message is above.")
    if sys.platform == "darwin":
        return [scratch / "frozen" / "Funfair.app"]
    if sys.platform == "linux":
        _strip_python(scratch / "frozen" / "Funfair" / "_internal")
    return list((scratch / "frozen" / "Funfair").iterdir())


def _strip_python(libraries: Path) -> None:
    """Its debugging symbols can be 10 MB of the zip. Stripping the wheels' libraries too would break some."""
    if own := [*libraries.glob("libpython*"), *libraries.glob("python*/lib-dynload/*.so")]:
        subprocess.run(["strip", "--strip-debug", *own], check=True)


def zip_folder(folder: Path) -> Path:
    """Links stay links. Copies would double the libraries, and break the signature of a Mac's app."""
    target = folder.with_name(f"{folder.name}.zip")
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                archive.writestr(link, str(path.readlink()))
            else:
                archive.write(path, name)
    return target


if __name__ == "__main__":
    parser = argparse.ArgumentParser("tools/start.py build", description="Build the download.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="default: dist")
    sys.exit(exit_status(lambda: build(parser.parse_args().folder.resolve())))
