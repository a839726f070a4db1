"""The shipped `.hex` files, and what their builder does short of compiling."""

import json
import shutil

import pytest

from hardware.infection.flash import FIRMWARE, PROGRAMS
from tests.peers import need
from tools.infection import firmware


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(FIRMWARE, tmp_path / "firmware")


def compiler(folder, version=firmware.VERSION, script=""):
    """A stand-in with the layout of the real one, whose `mainCli` runs the script."""
    target, core = folder / "node_modules" / "pxt-microbit", folder / "node_modules" / "pxt-core" / "built"
    for each in (target, core):
        each.mkdir(parents=True)
    (target / "pxtarget.json").touch()
    (target / "package.json").write_text(json.dumps({"version": version}))
    (core / "pxt.js").write_text(f"const fs = require('fs'); exports.mainCli = () => {{ {script} }};")
    return folder


def test_the_hex_files_were_built_from_these_sources():
    assert firmware.stale() == [], "run: python -m tools.infection.firmware"


def test_an_edit_makes_a_hex_stale_and_windows_line_ends_do_not(copy):
    for file in copy.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert firmware.stale(copy) == []
    (copy / "gateway.ts").write_text("basic.pause(1)")
    assert firmware.stale(copy) == ["gateway"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_hex_is_whole_and_serves_both_boards(program):
    records = [bytes.fromhex(line[1:]) for line in (FIRMWARE / f"{program}.hex").read_text().split()]
    assert all(sum(record) % 256 == 0 and len(record) == record[0] + 5 for record in records)
    block_start, end_of_file = 0x0A, 0x01
    assert {record[4:6].hex() for record in records if record[3] == block_start} == {"9900", "9903"}
    assert records[-1][3] == end_of_file


def test_a_build_makes_the_hex_files_fresh(copy, tmp_path):
    need("node")
    script = "fs.mkdirSync('built', { recursive: true }); fs.copyFileSync('main.ts', 'built/binary.hex');"
    (copy / "player.ts").write_text("basic.pause(1)")
    firmware.build(firmware.find_compiler(compiler(tmp_path, script=script)), copy)
    assert (copy / "player.hex").read_text() == "basic.pause(1)"
    assert firmware.stale(copy) == []


@pytest.mark.parametrize("status", [0, 1])
def test_a_failed_build_says_why_and_changes_nothing(copy, tmp_path, status):
    need("node")
    broken = compiler(tmp_path, script=f"console.log('main.ts(3,1): error'); process.exit({status});")
    with pytest.raises(firmware.SetupError, match=r"(?s)player.ts does not compile.*main.ts\(3,1\)"):
        firmware.build(firmware.find_compiler(broken), copy)
    assert firmware.stale(copy) == []


def test_a_missing_or_wrong_compiler_is_named(tmp_path, capsys):
    assert firmware.main([str(tmp_path)]) == 2
    assert "There is no pxt-microbit in" in capsys.readouterr().err
    assert firmware.main([str(compiler(tmp_path, "8.0.0"))]) == 2
    assert "is pxt-microbit 8.0.0, and the firmware needs 9.1.1" in capsys.readouterr().err


def test_a_machine_without_npm_is_told_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(firmware, "user_cache_path", lambda _: tmp_path)
    assert firmware.main([]) == 2
    assert "npm is not installed" in capsys.readouterr().err
