"""Gives each stored tournament the tables' links that a new one gets as it is made and filled."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count


def give_links(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias, link = schema_editor.connection.alias, apps.get_model("tournaments", "TableLink")
    for one in apps.get_model("tournaments", "Tournament").objects.using(alias).annotate(listed=Count("entrants")):
        tables = max(one.expected, one.capacity or 0, one.listed, 5) // 5
        links = (link(tournament_id=one.pk, number=number) for number in range(1, tables + 1))
        link.objects.using(alias).bulk_create(links, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_one_pass_each")]

    operations = [migrations.RunPython(give_links, migrations.RunPython.noop)]
