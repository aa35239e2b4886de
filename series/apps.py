from importlib import import_module

from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "series"

    def ready(self) -> None:
        import_module("series.listeners")
