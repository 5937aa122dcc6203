"""Writes the PostgreSQL sample of the present format: python -m tests.format.write_postgres_fixture

It holds what the SQLite sample holds, as plain SQL that names no schema. It needs no pg_dump, whose output differs
from release to release. Once a format is released, its file is never written again.
"""

import asyncio
from pathlib import Path

import psycopg

from flowlane.store.postgres.format import MIGRATIONS
from tests.format.write_fixture import write
from tests.postgres_server import PostgresServer

_HEADING = """\
-- Written by write_postgres_fixture.py, and never changed. Run it with an empty schema first in the search path.
-- It has no functions, since each release adds its own.
"""


def tables_of(connection):
    """In the first schema of the search path."""
    names = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema ORDER BY 1")
    return [name for (name,) in names]


def _literal(value):
    if value is None:
        return "NULL"
    if isinstance(value, list):
        return f"'{{{','.join(map(str, value))}}}'"
    if isinstance(value, str):
        return "E'" + value.replace("\\", "\\\\").replace("'", "''").replace("\x01", r"\x01") + "'"
    return str(value)


def _dump(connection):
    parts = [_HEADING, *(script.read_text(encoding="utf-8") for script in MIGRATIONS)]
    for table in tables_of(connection):
        rows = connection.execute(f"SELECT * FROM {table} t ORDER BY t")
        values = ",\n".join(f"({', '.join(map(_literal, row))})" for row in rows)
        parts.append(f"DELETE FROM {table};\nINSERT INTO {table} VALUES\n{values};\n")
    return "\n".join(parts)


def main():
    target = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.sql")
    with PostgresServer() as server:
        asyncio.run(write(server.url))
        with psycopg.connect(server.url, options="-c search_path=flowlane") as connection:
            target.write_text(_dump(connection), encoding="utf-8")
    print(target)


if __name__ == "__main__":
    main()
