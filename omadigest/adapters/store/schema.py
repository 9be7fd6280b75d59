"""The schema, as the steps that lead to it. A released step never changes; a change is a new step."""

import sqlite3

_FIRST_TABLES = (
    "items", "entries", "digests", "dropped", "watches", "decisions", "alerts", "episodes", "days",
    "rule_hits", "dismissals", "told", "marks",
)  # fmt: skip

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        *(f"CREATE TABLE {name} (id TEXT PRIMARY KEY, record TEXT NOT NULL)" for name in _FIRST_TABLES),
        "CREATE TABLE owed_wipe (id INTEGER PRIMARY KEY)",
    ),
    # A new field with a default needs no statement: the version alone keeps an earlier release from taking
    # the field for damage.
    (
        *(
            f"CREATE TABLE {name} (id TEXT PRIMARY KEY, record TEXT NOT NULL)"
            for name in ("people", "corrections", "rule_times", "tallies", "waits")
        ),
        # A snooze is only its entry's `snoozed_until`.
        "DELETE FROM watches WHERE json_valid(record) AND json_extract(record, '$.kind') = 'snooze'",
    ),
)


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    """Each step lands whole, with its version, or not at all."""
    current = version_of(database)
    for version, statements in enumerate(MIGRATIONS[current:], current + 1):
        with database:
            database.execute("BEGIN IMMEDIATE")
            for statement in statements:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {version}")
