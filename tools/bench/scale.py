"""Ten times the guests, fixtures, entrants, deals or boards should take at most ten times as long."""

import statistics
import time
import timeit
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from game.dmx.patch import DmxPatch
from game.dmx.renderer import Renderer
from game.dmx.rows import PatchRow
from game.phones import Phone
from game.players import PlayerResult, Result
from game.rig import Arena
from game.schafkopf.computer import choose
from game.schafkopf.options import Options
from game.schafkopf.real_cards.club import Club
from game.schafkopf.real_cards.draw import draw
from game.schafkopf.real_cards.phones import answer
from game.schafkopf.real_cards.requests import Look
from game.schafkopf.sheet import Player
from game.schafkopf.table import NAME, Table, shuffled
from hardware.store.database import Database
from hardware.store.players import SqlPlayerStore
from hardware.store.schafkopf.exports import records_text
from hardware.store.schafkopf.scores import SqlScoreStore
from tools.bench import Figures
from tools.bench.pixels import frame_costs_of
from tools.moments import MOMENTS
from tools.moments.infection import BRIEF
from tools.moments.moment import Moment
from tools.moments.party import running_with, start_fight
from tools.moments.schafkopf_real_cards import tournament_of
from tools.moments.streetfire import BRAWLERS, RIG
from tools.progress import with_progress
from tools.schafkopf.printouts import sheets_pdf

DEALS, AN_EVENING, FRAMES, TRIES = 1000, 100, 300, 5

Timer = Callable[[Callable[[], object]], float]


def _best_time(work: Callable[[], object], seconds: float) -> float:
    """The best of several tries. Short work is repeated, or it would catch a quiet moment more easily."""
    timer = timeit.Timer(work, "import gc; gc.enable()")
    once = timer.timeit(1)
    runs = round(seconds / TRIES / once)
    return min(timer.repeat(TRIES, max(1, runs))) / max(1, runs) if once < 2 * seconds else once


def _export(database: Database, scores: SqlScoreStore) -> str:
    database.read("PRAGMA shrink_memory")  # the command starts with nothing in SQLite's cache either
    return "".join(records_text(scores.records(each)) for each, _ in scores.evenings())


def _stored(deals: int, best_time: Timer) -> dict[str, float]:
    """One deal is played, and stored again and again."""
    cards = shuffled(Options(), Random(3))
    played = Table([Player(name) for name in "ABCD"], Options(), 0, cards)
    while played.turn is not None:
        played.act(played.turn, choose(played.view(played.turn)))
    with TemporaryDirectory() as folder:
        with closing(Database(path := Path(folder, "funfair.db"))) as database:
            scores, people = SqlScoreStore(lambda: database), SqlPlayerStore(lambda: database)
            for evening in range(max(1, deals // AN_EVENING)):
                players = [Player(f"Guest {4 * evening + place}") for place in range(4)]
                scores.begin(table := Table(players, Options(), 0, cards))
                for number in range(min(deals, AN_EVENING)):
                    if number:
                        table.next_deal(cards)
                    for seat, action in played.deal.history:
                        table.act(table.place_of(seat), action)
                    people.add(
                        Result(NAME, "A deal", tuple(PlayerResult(each.name, True, 20) for each in players))
                    )
        opening = best_time(lambda: Database(path).close())
        with closing(Database(path)) as database:
            scores, people = SqlScoreStore(lambda: database), SqlPlayerStore(lambda: database)
            return {
                "open the database": opening,
                "resume a table": best_time(scores.resume),
                "hall of fame": best_time(lambda: (people.names(), people.famous(NAME), people.tonight())),
                "export every deal": best_time(partial(_export, database, scores)),
            }


def _frame(moment: Moment, frames: int) -> float:
    scripted = moment.open()
    began = time.perf_counter()
    for frame in range(frames):
        moment.play(scripted, frame)
    return (time.perf_counter() - began) / frames


def _guests(times: int, frames: int) -> dict[str, float]:
    """Each of them cheers or steers as often, however many they are."""
    fight = replace(MOMENTS["cheering"], reach=partial(start_fight, guests=50 * times))
    playground = replace(MOMENTS["class_running"], reach=running_with(10 * times))
    return {
        "a frame with 50 guests cheering": _frame(fight, frames),
        "a frame with 10 guests steering": _frame(playground, frames),
    }


def _fixtures(times: int, frames: int, best_time: Timer) -> dict[str, float]:
    rows = [
        PatchRow(line, {"effect": f"left/{line % 8 + 1}", "fixture": "rgb"} | _address(line))
        for line in range(200 * times)
    ]
    return {
        "check a patch of 200 fixtures": best_time(lambda: Renderer(DmxPatch(rows, Arena()))),
        "their lights in a frame": statistics.fmean(frame_costs_of(rows, frames)),
    }


def _address(fixture: int) -> dict[str, str]:
    universe, place = divmod(fixture, 512 // 3)
    return {"universe": str(universe + 1), "address": str(3 * place + 1)}


def _entrants(times: int, best_time: Timer) -> dict[str, float]:
    tournament = tournament_of(club := Club(), 40 * times, deals=10)
    for number in tournament.playing:
        tournament.link(number, account=number)
    phone = Phone(0, max(tournament.playing), "Anna", NAME, Look(type="club"))
    return {
        "draw 40 entrants": best_time(lambda: draw(tournament.playing, tournament.plan.rounds, Random(1))),
        "answer an entrant's phone": best_time(
            lambda: answer(club, phone, Options(), Random(1), desk_is_open=True)
        ),
        "print their sheets": best_time(partial(sheets_pdf, tournament)),
    }


def _boards(times: int, frames: int) -> dict[str, float]:
    like = MOMENTS["playground"]
    moment = Moment(like.game, (*BRIEF, f"infection.players={25 * times}"), like.reach, like.keys)
    return {"a frame with 25 boards": _frame(moment, frames)}


def _effects(times: int, frames: int) -> dict[str, float]:
    like, arena = MOMENTS["live_flames"], (f"arena.per_rail={6 * times}", f"arena.ring={4 * times}")
    moment = Moment(like.game, (*BRAWLERS, *RIG, *arena), like.reach, like.keys, like.every)
    return {"a frame with 16 effects": _frame(moment, frames)}


def measure(samples: int | None) -> Figures:
    """`samples` is the usual number of deals. With fewer, everything is timed for less long."""
    deals, frames = samples or DEALS, min(FRAMES, samples or FRAMES)
    best_time = partial(_best_time, seconds=deals / DEALS)
    usual, tenfold = (
        _guests(times, frames)
        | _fixtures(times, frames, best_time)
        | _entrants(times, best_time)
        | _stored(deals * times, best_time)
        | _boards(times, frames)
        | _effects(times, frames)
        for times in with_progress((1, 10), "Measuring")
    )
    return {
        name: {
            "usual_ms": round(1000 * took, 2),
            "tenfold_ms": round(1000 * tenfold[name], 2),
            "ratio": round(tenfold[name] / took, 1),
        }
        for name, took in usual.items()
    }
