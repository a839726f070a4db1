"""Puts a program on the micro:bits that are plugged in, each of which appears as a small drive."""

import errno
import logging
import os
import re
import string
import sys
import threading
from enum import Enum, auto
from pathlib import Path

from assets import ASSETS
from game.errors import SetupError, did_you_mean

log = logging.getLogger(__name__)

FIRMWARE = ASSETS / "firmware"
PROGRAMS = ("player", "gateway")
MOUNT_TABLE = Path("/proc/self/mounts")
VOLUMES = Path("/Volumes")


class Board(Enum):
    MICROBIT = auto()
    MAINTENANCE = auto()
    CALLIOPE = auto()


class Flasher:
    """Flashes in a background thread, one program at a time, and logs the outcome as a warning."""

    def __init__(self) -> None:
        self._busy = threading.Lock()

    def begin(self, program: str) -> None:
        if self._busy.acquire(blocking=False):
            threading.Thread(target=self._flash, args=(program,), name="flash", daemon=True).start()

    def _flash(self, program: str) -> None:
        try:
            drives = flash(program, None)
            log.warning("Copied the %s onto %d. Unplug when the light stops blinking.", program, len(drives))
        except SetupError as error:
            log.warning("%s", error)
        finally:
            self._busy.release()


def flash(program: str, drive: Path | None) -> list[Path]:
    """Copies the program onto the drive, or onto the boards it finds, and returns their drives."""
    if program not in PROGRAMS:
        raise SetupError(f"The programs are player and gateway.{did_you_mean(program, PROGRAMS)}")
    drives = _choose(program, drive)
    image = (FIRMWARE / f"{program}.hex").read_bytes()
    done, failures = [], []
    for each in drives:
        try:
            _copy(image, each / f"{program}.hex")
            done.append(each)
        except OSError as error:  # one bad cable must not hold up the rest of a hub
            failures.append(_explain(error, each))
    if failures:
        raise SetupError(" ".join(failures) + (f" Copied onto {_listed(done)}." if done else ""))
    return done


def _choose(program: str, drive: Path | None) -> list[Path]:
    boards = {each: board for each in ([drive] if drive else mounted()) if (board := identify(each))}
    if drive and not boards:
        raise SetupError(f"{drive} is not a micro:bit's drive, which has DETAILS.TXT and MICROBIT.HTM on it.")
    if not boards:
        raise SetupError(
            "No micro:bit was found. Plug one in with a cable that carries data, and wait for the drive "
            "MICROBIT. If it is there, name it with --drive."
        )
    # Copy nothing while an unusable board is plugged in. If skipped, it could be handed out as ready.
    for each, board in boards.items():
        if board is Board.MAINTENANCE:
            raise SetupError(
                f"{each} is a board in MAINTENANCE mode. Unplug it, and plug it in again without "
                "holding its reset button."
            )
        if board is Board.CALLIOPE:
            raise SetupError(
                f"{each} is a Calliope mini, which needs a build of its own. Paste "
                f"{FIRMWARE / f'{program}.ts'} into the JavaScript view at makecode.calliope.cc, "
                "and download it from there."
            )
    if program == "gateway" and len(boards) > 1:
        raise SetupError(f"One gateway is enough. Choose with --drive among {_listed(list(boards))}.")
    return list(boards)


def mounted() -> list[Path]:
    """The drives that could be a board. Known network drives are left out, since a dead one hangs."""
    if sys.platform == "win32":
        import ctypes

        removable = 2
        roots = [f"{letter}:\\" for letter in string.ascii_uppercase]
        return [Path(root) for root in roots if ctypes.windll.kernel32.GetDriveTypeW(root) == removable]
    try:
        if sys.platform == "darwin":
            return sorted(VOLUMES.iterdir())
        return _fat_mounts(MOUNT_TABLE.read_bytes())
    except OSError:
        return []


def _fat_mounts(table: bytes) -> list[Path]:
    rows = [row for line in table.splitlines() if len(row := line.split()) > 2]
    places = [row[1] for row in rows if row[2] in (b"vfat", b"msdos", b"fuseblk", b"drvfs")]
    # The table spells a space as \040.
    plain = {re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), each) for each in places}
    return sorted(Path(os.fsdecode(each)) for each in plain)


def identify(drive: Path) -> Board | None:
    """Goes by the files, since Windows has no name in the path and other mbed boards have DETAILS.TXT too."""
    try:
        files = {file.name.upper(): file for file in drive.iterdir()}
        details = files["DETAILS.TXT"].read_bytes().lower() if "DETAILS.TXT" in files else b""
    except OSError:
        return None
    label = drive.name.upper()
    if re.search(rb"mode:\s*bootloader", details) or (details and label.startswith("MAINTENANCE")):
        return Board.MAINTENANCE
    # A disk may be called MINI too, so the name alone is not enough.
    named_mini = re.fullmatch(r"MINI ?\d*", label) and (details or any(".HTM" in name for name in files))
    if named_mini or b"calliope" in details or files.keys() & {"MINI.HTM", "CALLIOPE.HTM"}:
        return Board.CALLIOPE
    if "MICROBIT.HTM" in files or re.search(rb"unique id:\s*990", details):
        return Board.MICROBIT
    return None


def _copy(image: bytes, path: Path) -> None:
    with path.open("wb") as file:
        file.write(image)
        file.flush()
        os.fsync(file.fileno())  # or the board could be unplugged with the file still in the system's cache


def _explain(error: OSError, drive: Path) -> str:
    if error.errno == errno.ENOSPC:
        return f"{drive} is full. Unplug the board and plug it in again, which empties it."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"{drive} may not be written to ({error.strerror}). Mount it for this user, with writing on."
    return f"{drive} went away during the copy ({error.strerror}). Plug the board in and try again."


def _listed(drives: list[Path]) -> str:
    return ", ".join(map(str, drives))
