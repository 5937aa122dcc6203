"""Finds each installed app's handlers and models."""

from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from flowlane import Workers
from flowlane.contrib.django.site import engine
from flowlane.core.resources import SUFFIXES


def import_workers() -> None:
    """A module `workers` may decorate with the engine, or have `Workers` of its own."""
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "workers"):
            for value in vars(import_module(f"{app.name}.workers")).values():
                if issubclass(type(value), Workers):  # isinstance would wake Django's lazy objects
                    engine.include(value)


def process_folders() -> list[Path]:
    """Each installed app's folder `processes`, if it has a model, a decision or a form in it."""
    folders = (Path(app.path, "processes") for app in apps.get_app_configs())
    return [each for each in folders if any(file.suffix.lower() in SUFFIXES for file in each.rglob("*"))]
