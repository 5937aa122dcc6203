"""The app's configuration, which Django finds by this module's name."""

from collections.abc import Iterator
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db import connections


class FlowlaneConfig(AppConfig):
    name = "flowlane.contrib.django"
    label = verbose_name = "flowlane"

    def ready(self) -> None:
        from flowlane.contrib.django.discovery import import_workers
        from flowlane.contrib.django.site import add_middleware

        checks.register(_check_sqlite)
        add_middleware()
        import_workers()


def _check_sqlite(**_: Any) -> Iterator[checks.CheckMessage]:
    from flowlane.contrib.django.site import options

    connection = connections[options.using]
    mode = connection.settings_dict["OPTIONS"].get("transaction_mode") or "DEFERRED"
    if connection.vendor == "sqlite" and mode.upper() == "DEFERRED":
        yield checks.Warning(
            "An atomic() that reads and then writes fails with 'database is locked' if flowlane writes in between.",
            hint=f'Set "transaction_mode": "IMMEDIATE" in DATABASES[{options.using!r}]["OPTIONS"], and it will wait.',
            id="flowlane.W001",
        )
