"""Searches with filters, sorting and paging."""

from flowlane.query.base import Queries


class SearchQueries(Queries):
    pass
