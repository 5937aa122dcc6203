from flowlane.store.postgres.store import PostgresStore

__all__ = ["PostgresStore"]
