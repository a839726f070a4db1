"""The tables of `funfair.db` and `online.db`. A script that has been released never changes.

These scripts also made the first tables of the shipped games. A game's later scripts are in its `Schema`.
"""

from typing import NamedTuple

VERSION_VIEW = (
    "version_of_"  # followed by a schema's name. As a view, the number is lost only with the tables
)


class Schema(NamedTuple):
    """One game's tables. Each script takes them one version on."""

    name: str
    migrations: tuple[str, ...]


# Each takes the file one version on.
MIGRATIONS = (
    """
    CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE evenings (
        id TEXT PRIMARY KEY, began TEXT NOT NULL, ended TEXT,
        demo INTEGER NOT NULL, options TEXT NOT NULL, first_leader INTEGER NOT NULL
    );
    CREATE TABLE places (
        evening TEXT NOT NULL REFERENCES evenings, place INTEGER NOT NULL,
        name TEXT NOT NULL, player TEXT REFERENCES players,
        PRIMARY KEY (evening, place)
    );
    CREATE TABLE deals (
        evening TEXT NOT NULL REFERENCES evenings, number INTEGER NOT NULL, cards TEXT NOT NULL, record TEXT,
        PRIMARY KEY (evening, number)
    );
    CREATE TABLE actions (
        evening TEXT NOT NULL, number INTEGER NOT NULL, step INTEGER NOT NULL,
        place INTEGER NOT NULL, action TEXT NOT NULL,
        PRIMARY KEY (evening, number, step)
    ) WITHOUT ROWID;
    CREATE TABLE payouts (
        evening TEXT NOT NULL, number INTEGER NOT NULL, place INTEGER NOT NULL, cents INTEGER NOT NULL,
        PRIMARY KEY (evening, number, place)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE outbreaks (number INTEGER PRIMARY KEY, played TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE board_names (serial INTEGER PRIMARY KEY, name TEXT NOT NULL)
    """,
    "CREATE TABLE calibrations (fighter TEXT NOT NULL, move TEXT NOT NULL, take TEXT NOT NULL)",
    """
    ALTER TABLE places ADD COLUMN phone INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE places ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0
    """,
    """
    CREATE TABLE results (played TEXT NOT NULL, game TEXT NOT NULL, headline TEXT NOT NULL);
    CREATE TABLE notes (topic TEXT PRIMARY KEY, text TEXT NOT NULL);
    CREATE TABLE fame (
        game TEXT NOT NULL, player TEXT NOT NULL REFERENCES players,
        played INTEGER NOT NULL, won INTEGER NOT NULL, score INTEGER NOT NULL,
        PRIMARY KEY (game, player)
    );
    CREATE INDEX ranking ON fame (game, score);
    CREATE TEMP VIEW cases AS
        SELECT json_extract(value, '$.name') AS name, json_extract(value, '$.fate') = 'survived' AS won,
               coalesce(json_extract(value, '$.score'), 0) AS score
        FROM outbreaks, json_each(CASE WHEN json_valid(record) THEN record ELSE '{}' END, '$.cases')
        WHERE json_extract(value, '$.name') != '';
    INSERT OR IGNORE INTO players SELECT casefold(name), name FROM board_names WHERE name != '';
    INSERT OR IGNORE INTO players SELECT casefold(name), name FROM cases;
    INSERT OR IGNORE INTO players SELECT DISTINCT fighter, title(fighter) FROM calibrations;
    INSERT INTO fame SELECT 'infection', casefold(name), count(*), total(won), total(score)
        FROM cases GROUP BY 2;
    INSERT INTO fame SELECT 'schafkopf', player, count(*), sum(cents > 0), sum(cents)
        FROM payouts JOIN places USING (evening, place) JOIN deals USING (evening, number)
        WHERE player IS NOT NULL AND record NOT LIKE '%"contract": null%' GROUP BY player;
    DROP VIEW cases
    """,
    # The hall of fame had left out what was paid in deals without a contract.
    """
    INSERT OR IGNORE INTO players SELECT casefold(name), name FROM places WHERE player IS NOT NULL;
    INSERT INTO fame SELECT 'schafkopf', casefold(name), 0, 0, sum(cents)
        FROM payouts JOIN places USING (evening, place) JOIN deals USING (evening, number)
        WHERE player IS NOT NULL AND cents != 0 AND record LIKE '%"contract": null%' GROUP BY 2
        ON CONFLICT DO UPDATE SET score = score + excluded.score
    """,
)

# Run after a salvage, by table. Without its evening and four places, a deal could not be exported.
REPAIRS = {
    "evenings": """
        INSERT OR IGNORE INTO evenings
        SELECT evening, 'unknown', 'unknown', 0, '{}', coalesce((
            SELECT (place + 3 * (number - 1)) % 4 FROM actions WHERE evening = deals.evening AND step = 0
        ), 0) FROM deals GROUP BY evening ORDER BY min(rowid)
    """,
    "places": """
        INSERT OR IGNORE INTO places (evening, place, name)
        SELECT id, column1, 'Player ' || (column1 + 1) FROM evenings, (VALUES (0), (1), (2), (3))
    """,
}

ONLINE_MIGRATIONS = (
    """
    CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT UNIQUE, password TEXT);
    CREATE TABLE sessions (hash TEXT PRIMARY KEY, account INTEGER NOT NULL, expires REAL NOT NULL);
    CREATE INDEX sessions_of ON sessions (account);
    CREATE TABLE rooms (id TEXT PRIMARY KEY, arrangement TEXT NOT NULL);
    CREATE TABLE deals (
        evening TEXT NOT NULL, number INTEGER NOT NULL, cards TEXT NOT NULL, row TEXT, record TEXT,
        PRIMARY KEY (evening, number)
    );
    CREATE TABLE actions (
        evening TEXT NOT NULL, step INTEGER NOT NULL, place INTEGER NOT NULL, action TEXT NOT NULL,
        PRIMARY KEY (evening, step)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        deal TEXT NOT NULL, account INTEGER NOT NULL, cents INTEGER NOT NULL, declared INTEGER NOT NULL,
        PRIMARY KEY (deal, account)
    ) WITHOUT ROWID;
    CREATE TABLE totals (account INTEGER PRIMARY KEY, deals, won, declared, declared_won, best, cents);
    CREATE INDEX ranking ON totals (cents);
    CREATE TRIGGER count_result AFTER INSERT ON results BEGIN
        INSERT INTO totals SELECT new.account, 0, 0, 0, 0, 0, 0
            WHERE NOT EXISTS (SELECT 1 FROM totals WHERE account = new.account);
        UPDATE totals SET
            deals = deals + 1, won = won + (new.cents > 0), declared = declared + new.declared,
            declared_won = declared_won + (new.declared AND new.cents > 0),
            best = max(best, new.cents), cents = cents + new.cents
        WHERE account = new.account;
    END
    """,
)
