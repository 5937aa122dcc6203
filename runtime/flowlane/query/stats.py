"""Figures on the whole database."""

from flowlane.query.base import Queries


class StatsQueries(Queries):
    pass
