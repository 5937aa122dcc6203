"""The outbox's tables. `store/outbox.py` has the statements on them, and the Django app declares the same."""

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, String, Table, Text

METADATA = MetaData()

OUTBOX = Table(
    "flowlane_outbox",
    METADATA,
    # SQLite numbers rows only by a column of this very type.
    Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("transaction_id", String(32), nullable=False),
    Column("call_name", String(32), nullable=False),
    Column("arguments", Text, nullable=False),
    Column("arguments_length", Integer, nullable=False),
    Column("trace", String(55)),
    Column("test_run", String(32), nullable=False),
    Column("refusal", Text),
)
Table(
    "flowlane_results",
    METADATA,
    Column("idempotency_key", String(100), primary_key=True),
    Column("job_key", BigInteger),
    Column("result", Text, nullable=False),
    Column("ended_at", BigInteger),
    Index("flowlane_results_by_end", "ended_at", "job_key"),
)
