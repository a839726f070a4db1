"""Checks and opens serial ports and pyserial's URLs, and words the errors of ports and sockets."""

import errno
import os
import re
import socket
from typing import Any

import serial

from game.address import Address
from game.errors import SetupError

# pyserial lets the system's own errors through, and on POSIX they are no OSError.
if os.name == "posix":
    import termios

    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError, termios.error)
else:
    PORT_ERRORS = (OSError, ValueError)

# DAPLink, on every micro:bit and on Calliope mini 1 and 3; and the J-Link of Calliope mini 2.
USB_IDS = {(0x0D28, 0x0204), (0x1366, 0x1015), (0x1366, 0x1025)}


def check_port(setting: str, url: str) -> None:
    """A port that is absent may yet be plugged in, but a wrong URL will never work."""
    if re.fullmatch(r"[\w.-]+:\d+", url):
        raise SetupError(f"{setting} needs socket:// before an address: socket://{url}")
    try:
        port = serial.serial_for_url(url, do_not_open=True)
        if url.lower().startswith("socket://"):
            port.from_url(url)  # type: ignore[attr-defined]
    except (ValueError, TypeError, KeyError, serial.SerialException) as error:
        if "://" in url and not url.lower().startswith("hwgrep://"):
            example = '"/dev/ttyUSB0", "COM3" or "socket://127.0.0.1:7040"'
            raise SetupError(f"{setting} must be a port such as {example}, not {url!r}.") from error


def open_serial(url: str, baud: int, read_seconds: float, write_seconds: float) -> serial.Serial:
    """May wait for seconds."""
    write_timeout = None if url.lower().startswith("rfc2217://") else write_seconds  # which has no timeout
    port = serial.serial_for_url(url, baud, timeout=read_seconds, write_timeout=write_timeout, exclusive=True)
    if tcp := socket_of(port):
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or one write would wait for the next
    return port


def socket_of(port: serial.Serial) -> socket.socket | None:
    tcp = getattr(port, "_socket", None)
    return tcp if isinstance(tcp, socket.socket) else None


def why(error: BaseException) -> str:
    """The system's reason, without pyserial's wrapping."""
    for each in (error, error.__context__):
        code = getattr(each, "errno", None)
        if code in (errno.EAGAIN, errno.EBUSY):
            return "another program has it open"
        if code and code > 0:
            return os.strerror(code).lower()
    return "it was unplugged" if "disconnected" in str(error) else str(error).lower()


def cannot_listen(setting: str, address: object, error: OSError) -> SetupError:
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
    guess = " Is another Funfair already running?" * (error.errno == errno.EADDRINUSE)
    return SetupError(f"{setting} cannot listen on {address}: {cause}.{guess}")


def resolve(address: Address) -> tuple[socket.AddressFamily, Any]:
    """Prefers IPv4, which is all that most lighting software listens on. Waits for a name server."""
    found = socket.getaddrinfo(address.host, address.port, type=socket.SOCK_DGRAM)
    family, *_, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return family, place
