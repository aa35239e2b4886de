"""Works out why each player left a table, and who was promoted in their place."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def explain_leaving(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    places = apps.get_model("tournaments", "Place").objects.using(database).order_by("pk")
    for place in places.filter(left=True):
        elsewhere = places.filter(models.Q(left=False) | models.Q(pk__gt=place.pk), entrant=place.entrant_id)
        place.leaving = "moved" if elsewhere.filter(round=place.round_id).exists() else "withdrew"
        place.save(update_fields=["leaving"])

    entries = apps.get_model("clubs", "AuditEntry").objects.using(database).filter(action="entrant_promoted")
    recorded = {(one.subject, one.details["name"], one.details["gone"]) for one in entries}
    for promoted in places.filter(way="promoted").select_related("round", "entrant"):
        sat_before = places.filter(round=promoted.round_id, entrant=promoted.entrant_id, pk__lt=promoted.pk).exists()
        if promoted.entrant_id in promoted.round.field and not sat_before:
            continue  # promoted before the draw, so the seat was nobody's
        leavers = places.filter(table=promoted.table_id, seat__lt=promoted.seat, leaving="withdrew").exclude(way="")
        step = (f"tournament:{promoted.round.tournament_id}", promoted.entrant.name)
        named = [one for one in leavers if (*step, one.entrant.name) in recorded]
        if gone := next(iter(named or leavers), None):  # the record misses anyone who has been renamed since
            places.filter(pk=gone.pk).update(leaving="replaced")
            places.filter(pk=promoted.pk).update(replaces=gone.seat if gone.replaces is None else gone.replaces)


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
