from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

from common.converters import Id, IsoDate


class SiteConfig(AppConfig):
    name = "mighty_site"

    def ready(self) -> None:
        register_converter(Id, "id")
        register_converter(IsoDate, "date")
        import_module("mighty_site.celery")  # so that tasks queued by any command reach our broker
