"""Where each variable lives, and who wrote it."""

from flowlane.query.base import Queries


class ProvenanceQueries(Queries):
    pass
