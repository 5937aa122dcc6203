"""What all requests to one server share."""

import asyncio

from flowlane import Engine
from flowlane.server.auth import Authenticator
from flowlane.server.clock import SettableClock
from flowlane.server.metrics import Metrics
from flowlane.server.settings import Settings


class Services:
    def __init__(self, engine: Engine, settings: Settings, clock: SettableClock | None) -> None:
        self.engine = engine
        self.settings = settings
        self.clock = clock
        self.authenticator = Authenticator(settings)
        self.metrics = Metrics(engine)
        self.stopping = asyncio.Event()
