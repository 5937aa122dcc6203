"""The project's engine and outbox."""

from flowlane import BlockingEngine
from flowlane.contrib.django.connections import around_async_handler, around_plain_handler
from flowlane.contrib.django.options import load, read_options
from flowlane.contrib.django.transactions import DjangoOutbox
from flowlane.database_names import MEMORY

options = read_options()


class DjangoEngine(BlockingEngine):
    def _locate_database(self) -> str:
        return options.locate_database()


outbox = DjangoOutbox(options.using)
engine: BlockingEngine = DjangoEngine(
    MEMORY,
    run_workers=False,
    limits=options.limits,
    outbox=outbox,
    encryption_keys=options.encryption_keys,
    middleware=[around_async_handler],
    thread_middleware=[around_plain_handler],
)


def add_middleware() -> None:
    """Only once the apps are loaded, since it may import their models, and they this module."""
    engine._handlers.middleware[1:] = map(load, options.middleware)
    engine._handlers.thread_middleware[1:] = map(load, options.thread_middleware)
