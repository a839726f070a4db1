"""Data in the released tables, which left out the stakes and did not say who played a deal."""

import json
from contextlib import closing

from game.players import Ranking
from game.schafkopf.options import Options
from hardware.store.database import FILE, Database
from hardware.store.online_database import open_database
from hardware.store.players import SqlPlayerStore
from hardware.store.schafkopf.online import OnlineStore
from hardware.store.schafkopf.scores import SqlScoreStore
from hardware.store.schema import MIGRATIONS

ANNA, BEN = 1, 2
PASSED = None, None, [-50] * 4
# Anna leaves during the second deal, and the last is passed too.
ROWS = PASSED, ("sauspiel E", 1, [-20, 120, 120, -20]), PASSED, ("wenz", 1, [-50, 150, -50, -50]), PASSED


def insert(database, table, *rows):
    database.write(*((f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row) for row in rows))


def released_accounts(folder):
    database = open_database(folder)
    insert(database, "accounts", (ANNA, "Anna", "anna", ""), (BEN, "Ben", "ben", ""))
    return database


def released_online_evening(database):
    insert(database, "deals", *(("e", n, "", json.dumps(row), "") for n, row in enumerate(ROWS, start=1)))
    insert(database, "results", ("e 2", ANNA, 120, 0), ("e 2", BEN, 120, 1), ("e 4", BEN, 150, 1))


def leaderboard(store):
    return {each["name"]: (each["deals"], each["cents"]) for each in store.statistics(ANNA)["leaders"]}


def totals(sheet):
    return {column.player.name: column.total for column in sheet.columns if not column.player.computer}


def test_the_stakes_of_an_evening_that_is_over_are_booked_once_and_its_sheet_can_be_opened(tmp_path):
    with closing(released_accounts(tmp_path)) as database:
        released_online_evening(database)
    for _ in range(2):
        with closing(open_database(tmp_path)) as database:
            store = OnlineStore(database)
            assert leaderboard(store) == {"Anna": (1, 70), "Ben": (2, 120)}
            assert totals(store.sheet("e")) == {"Anna": 70, "Ben": 120}
            assert [each["cents"] for each in store.evenings(ANNA)] == [70]


def test_in_an_open_evening_the_computer_hands_back_the_deals_of_someone_who_left(tmp_path):
    chairs = [[name, BEN * (name == "Ben"), False, False] for name in ("Resi", "Ben", "Sepp", "Vroni")]
    room = {"name": "", "invitation": "", "private": False, "options": {}, "chairs": chairs, "evening": "e"}
    with closing(released_accounts(tmp_path)) as database:
        released_online_evening(database)
        insert(database, "deals", ("e", 6, " ".join(Options().deck.cards), None, None))
        insert(database, "actions", ("e", 6001, 1, "legen yes"))
        insert(database, "rooms", ("id", json.dumps(room)))
        [host] = OnlineStore(database).tables()
        assert (totals(host.table), host.table.totals[2]) == ({"Anna": 70, "Ben": 120}, -150)
        assert (host.table.stock, host.table.step, host.table.deal.legen) == (400, 6001, [0])


def test_stakes_at_the_big_screen_are_booked_in_the_hall_of_fame_and_on_the_leaderboard(tmp_path):
    records = (
        {"contract": None, "payout": [-50] * 4},
        {"contract": {"kind": "ramsch"}, "payout": [-20, -20, 60, -20]},
    )
    with closing(Database(tmp_path / FILE, MIGRATIONS[:5])) as old:
        insert(old, "evenings", ("e", "2026-01-01T20:00:00+00:00", None, 0, "{}", 0))
        insert(old, "players", ("anna", "Anna"))
        insert(old, "fame", ("schafkopf", "anna", 1, 0, -20))
        insert(
            old,
            "places",
            ("e", 0, "Anna", "anna", ANNA, 0),
            *(("e", n, f"C{n}", None, 0, 0) for n in (1, 2, 3)),
        )
        for number, record in enumerate(records, start=1):
            insert(old, "deals", ("e", number, f"cards {number}", json.dumps(record)))
            insert(
                old, "payouts", *(("e", number, n, record["payout"][(n - number + 1) % 4]) for n in range(4))
            )
    with closing(released_accounts(tmp_path)) as online, closing(Database(tmp_path / FILE)) as new:
        insert(online, "results", ("cards 2", ANNA, -20, 0))
        store = OnlineStore(online, tmp_path)
        assert leaderboard(store) == {"Anna": (1, -70)}
        assert SqlPlayerStore(lambda: new).famous("schafkopf") == [Ranking("Anna", 1, 0, -70)]
        assert len(SqlScoreStore(lambda: new).sheet("e")) == 2
        [evening] = store.evenings(ANNA)
        assert (evening["screen"], totals(store.sheet(evening["id"]))) == (True, {"Anna": -70})
