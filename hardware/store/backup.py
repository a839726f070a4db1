"""The data folder in one zip file, and back. A restore sets aside what it replaces."""

import json
import logging
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from game.errors import SetupError
from hardware.store import club_book, database
from hardware.store.damage import check_whole
from hardware.store.data_folder import claimed

log = logging.getLogger(__name__)

FORMAT = 1
MANIFEST = "funfair-backup.json"
DATABASES = {database.FILE: len(database.MIGRATIONS), club_book.FILE: len(club_book.MIGRATIONS)}
OTHERS = ("settings.toml", "replays", "exports", "takes")
MOST_BYTES, MOST_FILES = 20_000_000_000, 500_000  # unpacked
TRIES = 20


def back_up(folder: Path, target: Path) -> int:
    """Also while a show is on. Returns how many files it holds."""
    if target.exists():
        raise SetupError(f"{target} is there already. Name another file.")
    partial = target.with_name(f"{target.name}.part")
    try:
        with TemporaryDirectory() as scratch:
            files = dict(_contents(folder, Path(scratch)))
            if not files:
                raise SetupError(f"There is nothing to back up in {folder}.")
            with ZipFile(partial, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
                for name, path in files.items():
                    archive.write(path, name)
        partial.chmod(0o600)  # it holds the accounts
        partial.replace(target)
    except OSError as error:
        raise SetupError(f"The backup {target} could not be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
    return len(files)


def _contents(folder: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    for name in DATABASES:
        if (folder / name).exists():
            copy = _snapshot(folder / name, scratch / name)
            try:
                _checked(copy, folder / name)  # which also folds the journal in
                yield name, copy
            except SetupError as error:
                log.warning("%s It is saved as it is, and a restore leaves it out.", error)
                yield f"damaged/{name}", copy
    for name in OTHERS:
        for path in [folder / name, *sorted((folder / name).rglob("*"))]:
            if path.is_file() and path.suffix not in (".zip", ".part"):
                yield path.relative_to(folder).as_posix(), path


def _snapshot(source: Path, copy: Path) -> Path:
    """The server keeps its database locked, so the files are copied until no checkpoint came between."""
    journal, its_copy = Path(f"{source}-wal"), Path(f"{copy}-wal")

    def state() -> tuple[int, bytes]:
        with suppress(FileNotFoundError), journal.open("rb") as file:
            return source.stat().st_mtime_ns, file.read(32)
        return source.stat().st_mtime_ns, b""

    for _ in range(TRIES):
        before = state()
        shutil.copyfile(source, copy)
        its_copy.unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(journal, its_copy)
        if state() == before:
            return copy
        time.sleep(0.1)
    raise SetupError(f"{source} never held still. Try again when the tables are quieter.")


def _checked(path: Path, known_as: object) -> int:
    """Its version."""
    try:
        with closing(sqlite3.connect(path)) as sql:
            check_whole(sql)
            return int(sql.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.Error as error:
        raise SetupError(f"{known_as} is damaged: {str(error).splitlines()[-1]}.") from error


def restore(source: Path, folder: Path) -> Path | None:
    """Returns where the earlier files went. Nothing changes unless the whole backup is sound."""
    try:
        with (
            claimed(folder),
            claimed(folder, "server"),
            TemporaryDirectory(dir=folder, prefix=".restore") as scratch,
        ):
            _unpack(source, Path(scratch))
            return _swap(Path(scratch), folder)
    except OSError as error:
        raise SetupError(f"{source} could not be restored: {error.strerror or error}.") from error
    except (BadZipFile, zlib.error, ValueError, KeyError, EOFError, RuntimeError) as error:
        raise SetupError(f"{source} is not a whole backup of Funfair. Nothing was changed.") from error


def _unpack(source: Path, scratch: Path) -> None:
    with ZipFile(source) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename != MANIFEST]
        with archive.open(MANIFEST) as file:
            manifest = json.loads(file.read(4096))
        if not isinstance(manifest, dict) or manifest["format"] != FORMAT:
            raise SetupError(f"{source} is from a newer Funfair. This one reads backups of format {FORMAT}.")
        size = sum(entry.file_size for entry in entries)
        if len(entries) > MOST_FILES or size > min(MOST_BYTES, shutil.disk_usage(scratch).free):
            raise SetupError(
                f"{source} would unpack to {size:,} bytes, which is more than there is room for."
            )
        for entry in entries:
            parts = PurePosixPath(entry.filename).parts
            if parts and parts[0] in (*DATABASES, *OTHERS) and ".." not in parts:
                archive.extract(entry, scratch)
    for name, newest in DATABASES.items():
        if (scratch / name).exists() and _checked(scratch / name, f"{name} in {source}") > newest:
            raise SetupError(f"{name} in {source} is from a newer Funfair. Nothing was changed.")


def _swap(scratch: Path, folder: Path) -> Path | None:
    names = [*OTHERS, *(name + suffix for name in DATABASES for suffix in ("", "-wal", "-shm"))]
    earlier = [folder / name for name in names if (folder / name).exists()]
    aside = next(each for number in count(1) if not (each := folder / f"before-restore-{number}").exists())
    for path in earlier:
        aside.mkdir(exist_ok=True)
        path.rename(aside / path.name)
    for path in list(scratch.iterdir()):
        path.rename(folder / path.name)
    return aside if earlier else None
