from django.apps import AppConfig
from django.db.models.signals import pre_delete


class SpreadsheetsConfig(AppConfig):
    name = "spreadsheets"

    def ready(self) -> None:
        from spreadsheets.services import clearing  # noqa: PLC0415 - models cannot be imported any sooner

        pre_delete.connect(clearing.leave_nothing, sender=self.get_model("Import"))
