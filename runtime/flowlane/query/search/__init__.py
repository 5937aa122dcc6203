"""Searches with filters, sorting and paging, and the look-ups that go with them."""

from flowlane.query.search.forms import Form, FormQueries
from flowlane.query.search.instances import Evaluated, InstanceQueries
from flowlane.query.search.kinds import KindName
from flowlane.query.search.pages import Page

__all__ = ["Evaluated", "Form", "KindName", "Page", "SearchQueries"]


class SearchQueries(FormQueries, InstanceQueries):
    pass
