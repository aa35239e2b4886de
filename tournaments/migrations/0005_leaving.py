"""Works out why each player left a table, and who was promoted in their place."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def explain_leaving(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    places = apps.get_model("tournaments", "Place").objects.using(schema_editor.connection.alias)
    for place in places.filter(left=True).order_by("pk"):
        elsewhere = places.filter(models.Q(left=False) | models.Q(pk__gt=place.pk), entrant=place.entrant_id)
        place.leaving = "moved" if elsewhere.filter(round=place.round_id).exists() else "withdrew"
        later = places.filter(table=place.table_id, seat__gt=max(place.seat, 4), replaces=None).order_by("seat")
        if place.way and (promoted := later.filter(way="promoted").first()):
            place.leaving = "replaced"
            places.filter(pk=promoted.pk).update(replaces=place.seat)
        place.save(update_fields=["leaving"])


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_typed_sheets"),
    ]

    operations = [
        migrations.AddField(
            model_name="place",
            name="leaving",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrew", "Withdrew"),
                    ("moved", "Moved"),
                    ("replaced", "Replaced"),
                    ("mistake", "Mistake"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="place",
            name="replaces",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="resized_from",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="kind",
            field=models.CharField(
                choices=[("lot", "Lot"), ("ruling", "Ruling"), ("kept_rank", "Kept Rank")], max_length=10
            ),
        ),
        migrations.RunPython(explain_leaving, migrations.RunPython.noop),
    ]
