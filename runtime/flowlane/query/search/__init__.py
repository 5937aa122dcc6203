"""Searches with filters, sorting and paging."""

from flowlane.query.search.definitions import DefinitionQueries


class SearchQueries(DefinitionQueries):
    pass
