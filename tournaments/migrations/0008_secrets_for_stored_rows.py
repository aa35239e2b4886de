"""A new column's default is worked out once for all rows, so each stored row is given a secret of its own here."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from clubs.models import new_secret
from tournaments.models import new_door_code


def give_secrets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for model, column, make in (("Entrant", "pass_key", new_secret), ("Tournament", "door_code", new_door_code)):
        rows = apps.get_model("tournaments", model).objects.using(schema_editor.connection.alias)
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(**{column: make()})


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_passes_and_crew")]

    operations = [migrations.RunPython(give_secrets, migrations.RunPython.noop)]
