"""Makes the shared writes into a function on the server.

A commit is then one trip, in which no lock waits for a node's reply, and the server keeps the plans without any
prepared statement. The functions are named after their text, so two releases of flowlane can run side by side.
"""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from flowlane.store import writes
from flowlane.store.postgres.connection import Statement
from flowlane.store.postgres.dialect import rows_from
from flowlane.store.postgres.encoding import encode_batch
from flowlane.store.sql import Row, Write

COMMITS_KEPT = 8192
# It changes when the tables are restored from a dump or copied with their database, and with the server's timeline,
# which is new after a failover or a recovery to a point in time.
LINEAGE = """concat_ws(' ',
    (SELECT oid FROM pg_database WHERE datname = current_database()), pg_relation_filenode('flowlane'),
    left(pg_walfile_name(pg_current_wal_lsn()), 8)
)"""
_FIRST_SECOND = 1_767_225_600  # of 2026


def _step(write: Write) -> str:
    arrays = [f"_{write.name}[{place}]" for place in range(1, len(write.shape) + 1)]
    sql = write.postgres_sql.replace("{rows}", rows_from(write.shape, arrays))
    return f"IF _{write.name} IS NOT NULL THEN {sql.replace('{position}', '_last.position')}; END IF;"


def _script() -> str:
    # Positions are known only under the lock, and the order of the writes holds.
    locked_from = next(place for place, write in enumerate(writes.ALL) if "{position}" in write.sql)
    return (
        Path(__file__)
        .with_suffix(".sql")
        .read_text(encoding="utf-8")
        .replace("{batches}", ", ".join(f"_{write.name} text[]" for write in writes.ALL))
        .replace("{writes_before}", "\n".join(map(_step, writes.ALL[:locked_from])))
        .replace("{writes_after}", "\n".join(map(_step, writes.ALL[locked_from:])))
        .replace("{lineage}", LINEAGE)
        .replace("{first_second}", str(_FIRST_SECOND))
        .replace("{commits_kept}", str(COMMITS_KEPT))
    )


_TEMPLATE = _script()
VERSION = blake2b(_TEMPLATE.encode(), digest_size=6).hexdigest()
SCRIPT = _TEMPLATE.replace("{version}", VERSION)


def call(name: str, *arguments: int | bytes | None, batches: dict[Write, list[Row]] | None = None) -> Statement:
    values = [b"%d" % each if isinstance(each, int) else each for each in arguments]
    formats = [0] * len(values)
    if batches is not None:
        values += [encode_batch(write.shape, rows) if (rows := batches.get(write)) else None for write in writes.ALL]
        formats += [1] * len(writes.ALL)
    return Statement(_call_text(name, len(values)), values, None, formats)


@cache
def _call_text(name: str, arguments: int) -> bytes:
    return f"SELECT {name}_{VERSION}({', '.join(f'${place + 1}' for place in range(arguments))})".encode()
