"""Uses a built download as a host would. A build takes minutes, so this runs only when it is named:

    FUNFAIR_ZIP=dist/Funfair-0.1.0-linux-x86_64.zip pytest tests/tools/download/smoke.py

On Linux, FUNFAIR_WINE names the `wine` of `.ci/wine/setup` that starts the one for Windows.
"""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from hardware.rig.osc import encode
from tests.hardware.web.server import Server
from tests.peers import PYTHON, Talker, free_port, until
from tools.download.contents import ROOT, asset_files

ZIP = Path(os.environ["FUNFAIR_ZIP"])
WINE = os.environ.get("FUNFAIR_WINE")
LONGEST_SECONDS = 600  # compiling the expert on a busy machine
QUESTION = {
    "seat": 1, "hand": ["HO", "GU", "H9", "GA", "GX", "GK", "G9", "E8"], "tricks": [["EO"]], "ask": "card",
    "contract": {"kind": "solo", "suit": "H", "declarer": 0}, "options": ["HO", "GU", "H9"],
}  # fmt: skip


def ages(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


class Download:
    def __init__(self, place):
        unpacked, self.home = place / "Für die große Feier", place / "home"
        if sys.platform == "win32":
            shutil.unpack_archive(ZIP, unpacked)
        else:  # Python's own drops links and permissions
            subprocess.run(["unzip", "-q", ZIP, "-d", unpacked], check=True)
        [self.folder] = unpacked.iterdir()
        names = "funfair-console.exe", "Funfair.app/Contents/MacOS/funfair", "funfair"
        self.console = next(path for name in names if (path := self.folder / name).exists())
        self.windowed = next(self.folder.glob("Funfair.exe"), self.console)
        self.home.mkdir()
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("NUMBA", "PYTHON", "XDG"))
        }
        self.env |= {"WIN_PD_OVERRIDE_LOCAL_APPDATA": f"Z:{self.home}" if WINE else str(self.home)}
        if not WINE:
            self.env |= {"PATH": "", "HOME": str(self.home)}

    def command(self, program, *flags):
        return [*([WINE] if WINE else ()), str(program), *map(str, flags)]

    def run(self, *flags, given=""):
        command = self.command(self.console, *flags)
        options = {"capture_output": True, "encoding": "utf-8", "env": self.env, "cwd": self.home}
        done = subprocess.run(command, input=given, timeout=LONGEST_SECONDS, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(self, *flags, **env):
        """The program that is double-clicked, and so its children too."""
        command = self.command(self.windowed, *flags)
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return closing(Talker(command, env=self.env | env, cwd=self.home, **pipes))


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    """Nothing may be written to its folder, which could be on a read-only drive."""
    unpacked = Download(tmp_path_factory.mktemp("download"))
    before = ages(unpacked.folder)
    yield unpacked
    assert ages(unpacked.folder) == before


@pytest.fixture(scope="module")
def compiled(download):
    """The expert's files, after its first answer."""
    answer = download.run("schafkopf", "bot", given=json.dumps(QUESTION) + "\n")
    assert json.loads(answer)["choice"] in QUESTION["options"]
    return ages(download.home)


def test_it_is_small_and_has_every_asset_and_licence_but_no_test_package(download):
    names = {path.name.lower() for path in download.folder.rglob("*")}
    assets = next(download.folder.rglob("settings.example.toml")).parent
    assert ZIP.stat().st_size < 150e6
    assert not [path for path in asset_files() if not (assets.parent / path.relative_to(ROOT)).exists()]
    assert {
        "read me.txt",
        "lies mich.txt",
        "lgpl-2.1.txt",
        "rye-ofl.txt",
        "safety.md",
        "readme.de.md",
    } <= names
    assert not names & {"jax", "jaxlib", "scipy", "pytest", "playwright"}


def test_a_match_burns_through_the_guard_until_a_console_stops_it(download, console, tmp_path):
    guard = "127.0.0.1", free_port()
    rig = f"osc.send={console.address}", f"osc.listen=127.0.0.1:{guard[1]}", "safety.remote_arm=true"
    flags = "--demo", "--headless", "--seed=1", "--seconds=15", "--events=-", f"--data={tmp_path}"

    def burning():
        console.read()
        return any(level[0] for address, level in console.levels.items() if address.startswith("/flame"))

    def hold():
        console.socket.sendto(encode("/safety/arm"), guard)
        console.socket.sendto(encode("/safety/hold", 1.0), guard)

    with download.start("street-fire", *flags, *(f"--set={each}" for each in rig)) as show:
        until(lambda: any("round_" in line for line in show.lines), "a round")
        until(lambda: hold() or burning(), "a flame")
        console.socket.sendto(encode("/safety/stop"), guard)
        until(lambda: not burning(), "the valves to shut")
        assert show.wait() == 0, show.lines
    assert "/safety/stop" in (tmp_path / "safety.log").read_text("utf-8")


def test_the_doctor_hears_the_emulated_nodes_over_a_socket(download, tmp_path):
    address = f"127.0.0.1:{free_port(socket.SOCK_STREAM)}"
    with closing(Talker([PYTHON, ROOT / "main.py", "rig", "emulate", f"--listen={address}"])) as nodes:
        until(lambda: nodes.lines, "the emulator")
        assert address in download.run("doctor", "--data", tmp_path, f"--set=rig.serial=socket://{address}")


def test_the_expert_is_compiled_only_once(download, compiled):
    download.run("schafkopf", "bot", given=json.dumps(QUESTION) + "\n")
    assert any(path.suffix == ".nbc" for path in compiled)
    assert ages(download.home) == compiled


def test_a_phone_gets_its_page_and_a_hint_that_the_expert_has_searched_for(download, compiled, tmp_path):
    address = f"127.0.0.1:{free_port(socket.SOCK_STREAM)}"

    async def play():
        async with aiohttp.ClientSession() as session, asyncio.timeout(LONGEST_SECONDS):
            for page in ("", "console", "schafkopf/phone.js", "cards/EO.svg", "facts.json"):
                assert (await session.get(f"http://{address}/{page}")).status == 200
            [phone] = await Server(session, f"http://{address}").table(people=1)
            await phone.ask("start")
            while not (phone.latest("Hint") or {}).get("chance"):
                state = await phone.now("GameState")
                if state["legal"] and not await phone.ask("hint", step=state["step"]):
                    hint = await phone.until(lambda: phone.heard[-1]["type"] == "Hint" and phone.heard[-1])
                    await phone.ask("act", step=state["step"], action=hint["action"])
                elif state["turn"] is None:
                    await phone.ask("next", step=state["step"])
                await asyncio.sleep(0.2)

    flags = "--headless", "--events=-", f"--data={tmp_path}", f"--set=web.listen={address}"
    with download.start(*flags):
        log = tmp_path / "funfair.log"
        until(lambda: log.exists() and "Phones: http" in log.read_text("utf-8"), "the server")
        asyncio.run(play())


def test_a_backup_is_restored_into_another_folder(download, tmp_path):
    first, second, backup = tmp_path / "Jürgen", tmp_path / "Käthe", tmp_path / "Sicherung ü.zip"
    deal = "--demo", "--headless", "--fast", "--once", "--set=schafkopf.level=convention"
    record = json.loads(download.run("schafkopf", *deal, "--data", first))
    (first / "settings.toml").write_text(download.run("settings"), "utf-8")
    download.run("backup", backup, "--data", first)
    download.run("restore", backup, "--data", second)
    assert (second / "settings.toml").read_bytes() == (first / "settings.toml").read_bytes()
    exported = download.run("schafkopf", "export", "--data", second)
    assert json.loads(exported.splitlines()[-1])["tricks"] == record["tricks"]


def test_doctor_finds_nothing_to_fix_in_german(download, tmp_path):
    assert "Meister" in download.run("doctor", "--data", tmp_path, "--set=language=de")


@pytest.mark.parametrize("game", ["street-fire", "schafkopf", "infection"])
def test_each_game_draws(download, tmp_path, game):
    picture = tmp_path / "frame.png"
    download.run(
        game, "--demo", "--headless", "--seconds=1", "--screenshot", picture, "--data", tmp_path / "data"
    )
    assert picture.stat().st_size > 100_000
    assert not (tmp_path / "data" / "reports").exists()


def test_the_lesson_is_printed_and_outbreaks_are_simulated(download, tmp_path):
    download.run("infection", "lesson", tmp_path / "lesson.pdf", "--data", tmp_path, "--set=language=de")
    assert (tmp_path / "lesson.pdf").read_bytes().startswith(b"%PDF")
    lines = download.run("infection", "simulate", "--runs=3", "--data", tmp_path).splitlines()
    assert json.loads(lines[-1])["players"] == 24
