"""The statements on an outbox's two tables, which are in the application's database.

They keep to the SQL that nearly every database takes, and none relies on being in a transaction with another. Each
adapter in `contrib` declares the tables in its own way, and runs the statements on the application's connections.

    flowlane_outbox   a row for each request that has yet to take effect, or was refused
    flowlane_results  a row for each job whose transactional handler has committed, and one that names the owner
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from flowlane.keyring import Keyring
from flowlane.store.sql import Row

Execute = Callable[[str, Sequence[Any]], tuple[Sequence[Row], int]]
"""Runs a statement whose parameters are `?`. Gives its rows, and how many it has changed."""

ROWS_PER_BATCH = 500
_BYTES_PER_BATCH = 8 * 2**20
_SMALL_BYTES = _BYTES_PER_BATCH // ROWS_PER_BATCH
SEALED = (
    ("flowlane_outbox", "id", "arguments"),
    ("flowlane_outbox", "id", "refusal"),
    ("flowlane_results", "idempotency_key", "result"),
)
_OWNER = "SELECT result FROM flowlane_results WHERE idempotency_key = 'owner'"


class PendingRequest(Struct, gc=False):
    id: str
    transaction_id: str
    call: str
    arguments: str
    trace: str | None


class Batch(NamedTuple):
    requests: list[PendingRequest]
    is_all: bool
    owner: str | None  # only if there are requests


def add_request(execute: Execute, request: PendingRequest, test_run: str) -> None:
    execute(
        "INSERT INTO flowlane_outbox (id, transaction_id, call_name, arguments, trace, arguments_length, test_run) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            request.id,
            request.transaction_id,
            request.call,
            request.arguments,
            request.trace,
            len(request.arguments),
            test_run,
        ),
    )


def read_batch(execute: Execute, test_run: str, transaction_ids: Collection[str] | None) -> Batch:
    """Gives the oldest requests: of all transactions, or of those named."""
    among = "" if transaction_ids is None else f"AND transaction_id IN ({_places(transaction_ids)})"
    rows, _ = execute(
        f"SELECT id, transaction_id, call_name, CASE WHEN arguments_length <= {_SMALL_BYTES} THEN arguments END, "
        f"arguments_length, ({_OWNER}), trace FROM flowlane_outbox WHERE refusal IS NULL AND test_run = ? {among} "
        f"ORDER BY seq LIMIT {ROWS_PER_BATCH}",
        (test_run, *(transaction_ids or ())),
    )
    taken, room = list[Row](), _BYTES_PER_BATCH
    for row in rows:
        if room > 0:
            taken.append(row)
            room -= row[4]
    texts = {row[0]: row[3] for row in taken if row[3] is not None}
    if large := [row[0] for row in taken if row[3] is None]:
        found, _ = execute(f"SELECT id, arguments FROM flowlane_outbox WHERE id IN ({_places(large)})", large)
        texts.update((id, text) for id, text in found)
    # One that has gone between the two statements has been dealt with by another relay.
    requests = [
        PendingRequest(id, within, call, texts[id], trace) for id, within, call, *_, trace in taken if id in texts
    ]
    return Batch(requests, len(taken) == len(rows) < ROWS_PER_BATCH, rows[0][5] if rows else None)


def oldest_request(execute: Execute) -> str | None:
    rows, _ = execute("SELECT id FROM flowlane_outbox WHERE refusal IS NULL AND test_run = '' ORDER BY seq LIMIT 1", ())
    return str(rows[0][0]) if rows else None


def remove_requests(execute: Execute, ids: Sequence[str]) -> None:
    execute(f"DELETE FROM flowlane_outbox WHERE id IN ({_places(ids)})", ids)


def mark_refused(execute: Execute, id: str, refusal: str) -> bool:
    """False if another relay has done so."""
    return execute("UPDATE flowlane_outbox SET refusal = ? WHERE id = ? AND refusal IS NULL", (refusal, id))[1] > 0


def refused_requests(execute: Execute, test_run: str, limit: int) -> Sequence[Row]:
    rows, _ = execute(
        "SELECT id, call_name, refusal, arguments FROM flowlane_outbox WHERE refusal IS NOT NULL AND test_run = ? "
        "ORDER BY seq LIMIT ?",
        (test_run, limit),
    )
    return rows


def renew_refused(execute: Execute, id: str, new_id: str) -> bool:
    """The request becomes a transaction of its own, whose id is the request's."""
    sql = "UPDATE flowlane_outbox SET id = ?, transaction_id = ?, refusal = NULL WHERE id = ? AND refusal IS NOT NULL"
    return execute(sql, (new_id, new_id, id))[1] > 0


def remove_refused(execute: Execute, id: str) -> bool:
    return execute("DELETE FROM flowlane_outbox WHERE id = ? AND refusal IS NOT NULL", (id,))[1] > 0


def pending_among(execute: Execute, ids: Sequence[str]) -> set[str]:
    rows, _ = execute(f"SELECT id FROM flowlane_outbox WHERE refusal IS NULL AND id IN ({_places(ids)})", ids)
    return {id for (id,) in rows}


def reseal_some(execute: Execute, place: int, after: str, keyring: Keyring) -> tuple[int, str | None]:
    """Gives how many values in that one of `SEALED` it has resealed, and the key after which to go on, if any."""
    table, key, column = SEALED[place]
    outdated = f"{key} > ? AND {key} <> 'owner' AND {column} NOT LIKE ?"
    rows, _ = execute(
        f"SELECT {key}, {column} FROM {table} WHERE {outdated} ORDER BY {key} LIMIT 8", (after, f"{keyring.prefix}%")
    )
    for id, old in rows:
        new = keyring.seal(keyring.open(old).encode())
        execute(f"UPDATE {table} SET {column} = ? WHERE {key} = ? AND {column} = ?", (new, id, old))
    return len(rows), rows[-1][0] if rows else None


def read_owner(execute: Execute) -> str | None:
    return read_result(execute, "owner")


def set_owner(execute: Execute, database_id: str, *, replace: bool) -> None:
    """Without `replace`, the database raises if there is one."""
    update = "UPDATE flowlane_results SET result = ? WHERE idempotency_key = 'owner'"
    if not (replace and execute(update, (database_id,))[1]):
        add_result(execute, "owner", None, database_id)


def read_result(execute: Execute, idempotency_key: str) -> str | None:
    rows, _ = execute("SELECT result FROM flowlane_results WHERE idempotency_key = ?", (idempotency_key,))
    return str(rows[0][0]) if rows else None


def add_result(execute: Execute, idempotency_key: str, job_key: int | None, result: str) -> None:
    sql = "INSERT INTO flowlane_results (idempotency_key, job_key, result) VALUES (?, ?, ?)"
    execute(sql, (idempotency_key, job_key, result))


def take_write_lock(execute: Execute) -> None:
    """On SQLite, a transaction that has read first cannot wait for this lock, and fails at once if another has it."""
    execute("DELETE FROM flowlane_results WHERE idempotency_key = ''", ())


def jobs_not_known_ended(execute: Execute, after: int) -> list[int]:
    sql = "SELECT job_key FROM flowlane_results WHERE ended_at IS NULL AND job_key > ? ORDER BY job_key LIMIT ?"
    return [key for (key,) in execute(sql, (after, ROWS_PER_BATCH))[0]]


def mark_jobs_ended(execute: Execute, job_keys: Sequence[int], now: int) -> None:
    sql = f"UPDATE flowlane_results SET ended_at = ? WHERE ended_at IS NULL AND job_key IN ({_places(job_keys)})"
    execute(sql, (now, *job_keys))


def remove_old_results(execute: Execute, cutoff: int) -> int:
    rows, _ = execute(
        "SELECT idempotency_key FROM flowlane_results WHERE ended_at <= ? LIMIT ?", (cutoff, ROWS_PER_BATCH)
    )
    if keys := [key for (key,) in rows]:
        execute(f"DELETE FROM flowlane_results WHERE idempotency_key IN ({_places(keys)})", keys)
    return len(keys)


def _places(values: Collection[Any]) -> str:
    return ", ".join("?" * len(values))
