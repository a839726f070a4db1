"""Opening the serial port, the same way for the guard, the rescue and the doctor."""

import errno
import os
import socket
import time

import serial

from game.errors import SetupError
from game.wiring import SerialRig
from hardware.rig import frames
from hardware.rig.dispatcher import STOPS

WRITE_SECONDS = 0.05  # a link that takes no frame for this long is down
UNACKNOWLEDGED_MS = 300

# pyserial lets the system's own errors through, and on POSIX they are no OSError.
if os.name == "posix":
    import termios

    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError, termios.error)
else:
    PORT_ERRORS = (OSError, ValueError)


def check_url(rig: SerialRig) -> None:
    """A port that is absent may yet be plugged in, but a wrong URL will never work."""
    try:
        port = serial.serial_for_url(rig.serial, do_not_open=True)
        if rig.serial.lower().startswith("socket://"):
            port.from_url(rig.serial)  # type: ignore[attr-defined]
    except (ValueError, TypeError, KeyError, serial.SerialException) as error:
        if "://" in rig.serial and not rig.serial.lower().startswith("hwgrep://"):
            example = '"/dev/ttyUSB0", "COM3" or "socket://127.0.0.1:7040"'
            raise SetupError(f"rig.serial must be a port such as {example}, not {rig.serial!r}.") from error


def open_port(rig: SerialRig) -> serial.Serial:
    """May wait for seconds. Reading from it never waits."""
    patience = None if rig.serial.lower().startswith("rfc2217://") else WRITE_SECONDS  # which has none
    port = serial.serial_for_url(rig.serial, rig.baud, timeout=0, write_timeout=patience, exclusive=True)
    if isinstance(tcp := getattr(port, "_socket", None), socket.socket):
        tcp.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_NODELAY, 1
        )  # or TCP would hold a frame back for the next
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # or it would deliver old frames minutes later
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    return port


def why(error: BaseException) -> str:
    """The system's reason, without pyserial's wrapping."""
    for each in (error, error.__context__):
        code = getattr(each, "errno", None)
        if code in (errno.EAGAIN, errno.EBUSY):
            return "another program has it open"
        if code and code > 0:
            return os.strerror(code).lower()
    return "it was unplugged" if "disconnected" in str(error) else str(error).lower()


def send_stops(port: serial.Serial) -> None:
    for _ in range(STOPS):
        port.write(frames.STOP)
        time.sleep(frames.FRAME_SECONDS)
