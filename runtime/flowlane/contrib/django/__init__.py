"""flowlane as a Django app. Add "flowlane.contrib.django" to INSTALLED_APPS, and import `engine` and `outbox`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from flowlane.lazy import lazy_exports

if find_spec("django") is None:
    raise ModuleNotFoundError(
        'the Django app needs an extra. In a clone of flowlane, run: pip install ".[django]"', name="django"
    )

if TYPE_CHECKING:
    from flowlane.contrib.django.discovery import process_folders
    from flowlane.contrib.django.site import engine, outbox
else:  # they need the settings, which may import this package
    __getattr__ = lazy_exports(__name__, {"site": "engine outbox", "discovery": "process_folders"})

__all__ = ["engine", "outbox", "process_folders"]
