"""Opens the rig's serial port: for the guard, for the game when the guard dies, and for the doctor."""

import socket
import time

import serial

from game.wiring import SerialRig
from hardware.ports import open_serial, socket_of
from hardware.rig import frames
from hardware.rig.dispatcher import STOPS

WRITE_SECONDS = 0.05  # a link that takes no frame for this long is down
UNACKNOWLEDGED_MS = 300


def open_port(rig: SerialRig) -> serial.Serial:
    """Opening may block for seconds. Reading from the port never blocks."""
    port = open_serial(rig.serial, rig.baud, 0, WRITE_SECONDS)
    if (tcp := socket_of(port)) and hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise TCP could deliver old frames minutes later.
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    return port


def send_stops(port: serial.Serial) -> None:
    for _ in range(STOPS):
        port.write(frames.STOP)
        time.sleep(frames.FRAME_SECONDS)
