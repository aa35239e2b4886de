from django.apps import AppConfig
from django.db.models.signals import pre_delete


class SpreadsheetsConfig(AppConfig):
    name = "spreadsheets"

    def ready(self) -> None:
        # Models cannot be imported any sooner, and a worker knows only the jobs that have been.
        from spreadsheets.services import clearing, jobs  # noqa: F401, PLC0415

        pre_delete.connect(clearing.leave_nothing, sender=self.get_model("Import"))
