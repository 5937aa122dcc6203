"""Reads what is committed. Nothing here goes through the scheduler's rounds or its cache."""

from flowlane.query.database import Database
from flowlane.query.query import Query

__all__ = ["Database", "Query"]
