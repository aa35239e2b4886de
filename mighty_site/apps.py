from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "mighty_site"

    def ready(self) -> None:
        import_module("mighty_site.celery")  # so that tasks queued by any command reach our broker
