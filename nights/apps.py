from importlib import import_module

from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "nights"

    def ready(self) -> None:
        import_module("nights.feeds")
        import_module("nights.listeners")
        import_module("nights.services.nights")  # registers its job
