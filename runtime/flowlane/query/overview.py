"""Counts for each process and each of its elements."""

from flowlane.query.base import Queries


class OverviewQueries(Queries):
    pass
