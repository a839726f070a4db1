"""Every parser of ours, on spoilt copies of good input. FUNFAIR_FUZZ=N makes it N times as thorough."""

import json
import math
import os
import re
from contextlib import closing, suppress
from functools import partial
from io import BufferedReader, BytesIO
from random import Random
from unittest.mock import Mock

import numpy as np
import openpyxl
import pytest

from assets import ASSETS
from game.address import parse_address
from game.dmx.renderer import Renderer
from game.errors import RecordError, RefusedError, SetupError
from game.infection.messages import (
    Badge,
    BoardReport,
    Condition,
    ConditionSet,
    ConditionValue,
    Health,
    HealthValue,
    Kit,
    RangePing,
)
from game.phones import Phone
from game.rig import Arena
from game.safety import parse_effect
from game.schafkopf.options import Options
from game.schafkopf.question import answer
from game.schafkopf.real_cards import phones
from game.schafkopf.real_cards.club import Club
from game.schafkopf.record import record_of, replayed
from game.schafkopf.review import story_of_record
from game.streetfire.contest import Contest
from game.streetfire.gestures.devices import DEVICES
from game.streetfire.punches.recogniser import PunchRecogniser
from game.streetfire.punches.tracker import Sample
from hardware.infection import packets as radio
from hardware.infection.lines import LineReader
from hardware.name_list import read_names
from hardware.rig import frames
from hardware.rig.cues import Cues
from hardware.rig.dmx.packets import read_art_poll_reply
from hardware.rig.dmx.patch_file import read_patch
from hardware.rig.emulator import EmulatedRig
from hardware.rig.osc import encode
from hardware.rig.osc_input import orders_in
from hardware.rig.patch import patches_of
from hardware.store.backup import back_up, restore
from hardware.store.json_lines import lines_of, parse
from hardware.store.replays import ReplayStore, read_recording
from hardware.store.settings.file import SettingsFile
from hardware.streetfire import packets
from hardware.streetfire.ins import ins_text, read_ins
from hardware.streetfire.model import load_model
from hardware.streetfire.motion_file import read_motion
from hardware.web import protocol
from hardware.web.game_web import ServerContext
from hardware.web.streetfire.fists import Fist, FistEndpoint, Motion
from scenes.menus.first_scene import open_replay, replay_commands
from scenes.playable import Games
from tests.dmx import patch_of
from tests.game.schafkopf.real_cards.test_phones import PARSER as CLUB_PARSER
from tests.game.schafkopf.stammtisch import by_computer, declared
from tests.hardware.web.server import CONSOLE_PARSER, PHONE_PARSER
from tools.bench.soak.random_input import spoil
from tools.games import GAMES
from tools.moments import MOMENTS
from tools.moments.schafkopf_real_cards import tournament_of
from tools.scripted_show import KEY_GROUPS, SETTINGS, ScriptedShow, settings_with

THOROUGHNESS = int(os.environ.get("FUNFAIR_FUZZ", 1))
ODD = [
    *(
        b"-1",
        b"0",
        b"4",
        b"999",
        b"1e999",
        b"NaN",
        b"nan",
        b"inf",
        b"9" * 400,
        b"9" * 5000,
        b"0.5",
        b"null",
        b"true",
    ),
    *(
        b'""',
        b"[]",
        b"{}",
        b"[[1]]",
        b'"\\ud800"',
        b'"\\u0000"',
        b'"{"',
        b'"{n:99999}"',
        "\N{SUPERSCRIPT TWO}".encode(),
    ),
]
VALUE = re.compile(rb'"[^"\n]*"|-?[0-9][0-9.]*|true|false|null|\[[^][]*\]')


def mutants(samples, count):
    """Half keep their shape and get an odd value, which reaches further in than torn bytes do."""
    random = Random(1)
    for _ in range(count * THOROUGHNESS):
        data = random.choice(samples)
        for _ in range(random.choice((1, 1, 2, 4))):
            values = list(VALUE.finditer(data))
            if values and random.random() < 0.6:
                old, other = random.choice(values), random.choice(values)[0]
                data = data[: old.start()] + random.choice([*ODD, *[other] * 8]) + data[old.end() :]
            else:
                data = spoil(data, random)
        yield data


def text(data):
    return data.decode(errors="replace")


def each_line(read):
    return lambda data: [read(parse(line)) for _, line in lines_of(BufferedReader(BytesIO(data)))]


def with_patch(settings):
    return [Cues(patch) for patch in patches_of(settings.osc, settings.arena)]


BOARDS = [
    HealthValue(5, Health.SICK),
    Badge(5, 1, 2, Kit.MASK, -1),
    BoardReport(5, 1, 0, 2, Kit.NONE, False, True, Health.SICK, 9, 40),
    ConditionSet(5, 1, 2, Condition.CARRIER, 30, 50),
    ConditionValue(5, 1, 2, Condition.RECOVERED),
    RangePing(5, 6, -70),
]
MIND, RECORD = packets.Mind(0, 50, 60), record_of(by_computer(declared("sauspiel E", schiessen_limit=2)))
QUESTION = {
    "seat": 1,
    "hand": RECORD["hands"][1],
    "contract": RECORD["contract"],
    "tricks": [["EO"]],
    "ask": "card",
}
ORDERS = encode("/safety/stop", 1.0), b"#bundle\0" + bytes(8) + b"\0\0\0\x10" + encode("/safety/arm")
WISHES = (
    {"type": "act", "step": 1, "action": "play EO"},
    {"type": "options", "options": {"games": ["solo"], "alone": 5}},
)
ON_CONSOLE = {"type": "touch", "effect": "left/3"}, {"type": "fighter", "who": "p1", "entrant": {"name": "A"}}
OVERRIDES = (
    b"match.rounds=5",
    b'osc.send=["a:1","b:2"]',
    b'osc.flame={address="/v/{place}/{n}",type="float"}',
    b"osc.allow=10.0.0.0/8",
    b"rig.left_nodes=1,2",
    b'pads.layouts=["03000000790000001100000010010000 a=button2 dpad_up=hat0up dpad_left=axis0-"]',
    b"dmx.send=sacn:?universe=1-4,artnet://a:1,enttec:COM3",
    b'osc.targets=[{send="a:1",cues=[{event="hit",where={damage=">5"},address="/{who}",arguments=[1]}]}]',
)


def as_json(*things):
    return [json.dumps(thing).encode() for thing in things]


def for_real_cards(data):
    (club := Club()).begin("VWXYZ", Options())
    tournament_of(club, 4).link(1, account=1)
    phone = Phone(0, 1, "A", "schafkopf", protocol.read(CLUB_PARSER, data))
    return json.dumps(phones.answer(club, phone, Options(), Random(1), desk_is_open=True))


FIST = {"type": "fist", "hand": "right", "taught": [["jab", 2.5, [1, 0, 0, 0.5, 0, 0]]]}
MOTION = [(step / 50, 0, 40 * math.sin(step / 3) * (8 < step < 28), 9.8, 0, 0, 0) for step in range(48)]
PUNCH = [
    {"type": "motion", "samples": each, "thumb": {"rail": "left"}}
    for each in np.reshape(MOTION, (6, 8, 7)).tolist()
]
FIST_PARSER = protocol.parser(Fist, Motion)


def for_a_fist(data):
    endpoint = FistEndpoint(Mock(spec=ServerContext))
    peer = Mock(tell=partial(json.dumps, allow_nan=False))
    for line in data.splitlines():
        endpoint.handle(peer, Mock(), protocol.read(FIST_PARSER, line))


# Each with what it may raise, and good input.
PARSERS = {
    "patch rows": (
        lambda data: Renderer(patch_of(*text(data).replace("\0", "").splitlines())).frames(),
        (),
        [
            b"left/1,rgb,1,1\nleft/8-2,strip,2,4,200\n"
            b"right/3,x,1,9,,fire=254 0 safety,180,1.5\nboth,par,1,20,2,d r g b 7"
        ],
    ),
    "Art-Net replies": (
        read_art_poll_reply,
        (),
        [b"Art-Net\0\0\x21" + bytes(16) + b"node".ljust(213, b"\x83")],
    ),
    "glove samples": (
        lambda data: list(packets.Lines().samples(data)),
        (),
        [b"start|" + packets.sample_line((1.0,) * 6) + b"end|"],
    ),
    "headset lines": (lambda data: list(packets.Lines().minds(data)), (), [packets.mind_line(MIND)]),
    "thinkgear": (lambda data: list(packets.ThinkGear().minds(data)), (), [packets.think_gear(MIND)]),
    "heartbeat": (packets.read_heartbeat, (), [packets.heartbeat(DEVICES[0], 40, 3600)]),
    "radio packets": (radio.decode, (), list(map(radio.encode, BOARDS))),
    "gateway lines": (
        lambda data: LineReader().feed(data),
        (),
        [b"gateway 1\nrx %b -60\n" % radio.encode(each).hex().encode() for each in BOARDS],
    ),
    "node replies": (
        lambda data: list(map(frames.read_status, frames.Deframer().feed(data))),
        (),
        [frames.status(3, armed=True)],
    ),
    "node commands": (
        lambda data: EmulatedRig([3]).feed(data),
        (),
        [frames.valves(3, frozenset(), igniter=True)],
    ),
    "osc": (orders_in, (), ORDERS),
    "address": (lambda data: parse_address(text(data)), ValueError, [b"127.0.0.1:7700", b"[::1]:80"]),
    "effect": (lambda data: parse_effect(text(data)), ValueError, [b"left/3"]),
    "--set": (lambda data: with_patch(settings_with(text(data))), SetupError, OVERRIDES),
    "record": (
        each_line(lambda line: (each := replayed(line)).bill and story_of_record(each)),
        RecordError,
        as_json(RECORD),
    ),
    "question": (
        each_line(lambda line: answer(line, "convention", Random())),
        RecordError,
        as_json(QUESTION | {"options": ["HO", "GU"]}),
    ),
    "phone": (
        lambda data: (protocol.id_in(data), protocol.read(PHONE_PARSER, data)),
        RefusedError,
        as_json(*WISHES),
    ),
    "real cards": (
        for_real_cards,
        RefusedError,
        as_json(
            {"type": "club_begin", "names": list("ABCDE"), "options": {"bock": True, "all_pass": "muss"}},
            {"type": "club_write", "evening": 1, "number": 1, "new": {"game": "solo", "side": [2], "out": 4}},
            {"type": "club_write", "round": 1, "number": 1, "new": {"game": "wenz", "side": [0], "tout": 1}},
            {"type": "club_enter", "number": 2, "standings": True},
        ),
    ),
    "a phone's motion": (
        for_a_fist,
        RefusedError,
        [b"\n".join(as_json(FIST | {"teach": teach}, *PUNCH)) for teach in (False, True)],
    ),
    "console": (lambda data: protocol.read(CONSOLE_PARSER, data), RefusedError, as_json(*ON_CONSOLE)),
    "contest": (
        lambda data: Contest.model_validate_json(data).pair,
        ValueError,
        [Contest(line=list("ABC")).drawn(Random(1)).model_dump_json().encode()],
    ),
}


@pytest.mark.parametrize("name", PARSERS)
def test_spoilt_input_is_read_or_refused(name):
    read, refusal, samples = PARSERS[name]
    for sample in samples:
        read(sample)
    for data in mutants(samples, 200):
        with suppress(refusal):
            read(data)


def survive(path, read, count):
    sample = path.read_bytes()
    read(path)
    for data in mutants([sample], count):
        path.write_bytes(data)
        with suppress(SetupError):
            read(path)


def test_a_spoilt_settings_file(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes((ASSETS / "settings.example.toml").read_bytes())
    survive(path, lambda path: with_patch(SettingsFile(path).load(KEY_GROUPS, model=SETTINGS)), 80)


def test_a_spoilt_take(tmp_path):
    (path := tmp_path / "take.ins").write_text(ins_text(load_model().motions["left_jab"]))
    survive(path, read_ins, 150)


def test_a_spoilt_patch(tmp_path):
    (path := tmp_path / "patch.csv").write_text(
        'A title\neffect;fixture;universe;address;pixels\nleft/1;rgb;1;1\n"ring";strip;2;4;60\n'
    )
    survive(path, lambda path: Renderer(read_patch(path, Arena())).frames(), 150)


def test_a_spoilt_recording_of_motion(tmp_path):
    rows = [Sample._fields, *MOTION]
    (path := tmp_path / "jab.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    survive(path, lambda path: [*map(PunchRecogniser("right").feed, read_motion(path))], 100)


def test_a_spoilt_list_of_names(tmp_path):
    (path := tmp_path / "list.csv").write_text('Liste\n\nNr;Vorname;Name\n1;Anna;"Huber"\n12;Sepp;Maier\n')
    survive(path, read_names, 150)


def test_a_spoilt_workbook(tmp_path):
    (book := openpyxl.Workbook()).active.append([7, "Anna Huber"])
    book.save(path := tmp_path / "list.xlsx")
    survive(path, read_names, 30)


TAPS = {
    "cheering": as_json(
        {"type": "line", "join": True},
        {"type": "character", "character": "acrobat"},
        {"type": "strike", "strike": "jab", "rail": "left", "wind_ups": 1},
        {"type": "guard", "rail": "right"},
        {"type": "pick", "match": 1, "side": "p1"},
        {"type": "cheer", "side": "p2", "taps": 2},
        {"type": "turn", "join": True},
    ),
    "class_running": as_json(
        {"type": "run", "across": 3, "down": -10},
        {"type": "vote", "letter": "A"},
        {"type": "predict", "count": 4},
        {"type": "trace", "letter": "A", "shown": "B"},
    ),
}
TAPS["vote"] = TAPS["class_running"]


@pytest.mark.parametrize("moment", TAPS)
def test_a_game_goes_on_whatever_its_guests_send(moment):
    show = MOMENTS[moment].open()
    room = show.services.web
    parser = protocol.parser(*next(game for game in GAMES if game.name == room.game).web.phone_messages)
    for number, data in enumerate(mutants(TAPS[moment], 300)):
        with suppress(RefusedError):
            room.send(number % 5 + 1, protocol.read(parser, data))
            show.show.tick()
            json.dumps([room.views.everyone, room.views.messages], allow_nan=False)
    assert room.answers


def test_a_spoilt_backup(tmp_path):
    (tmp_path / "settings.toml").write_text("# mine\n" * 20)
    back_up(tmp_path, path := tmp_path / "night.zip")
    survive(path, lambda path: restore(path, tmp_path), 100)


@pytest.mark.parametrize("game", ["street-fire", "schafkopf", "infection"])
def test_a_spoilt_replay(tmp_path, game):
    quick = "match.countdown_seconds=0", "infection.players=4"
    with closing(ReplayStore(tmp_path)) as shelf:
        show = ScriptedShow(game, *quick, recorder=shelf, demo=game == "schafkopf")
        for _ in range(0 if game == "schafkopf" else 8):
            show.press("return t q w y 1")
            show.wait(0.6)
        show.wait_for(lambda: game != "schafkopf" or show.report.finished)
        show.show.close()
    services = show.services.cut_off()

    def play(path):
        """Only the ticks that have a command, so that it is quick."""
        recording = read_recording(path, replay_commands(Games(GAMES)))
        commands = dict(enumerate(recording.commands.values(), start=1))
        theatre = open_replay(services, recording._replace(commands=commands))
        try:
            for _ in range(len(commands) + 2):
                theatre.tick()
            theatre.draw(show.show.canvas, 0)
        finally:
            show.stack.close(theatre)

    survive(next((tmp_path / "replays").iterdir()), play, 40)
