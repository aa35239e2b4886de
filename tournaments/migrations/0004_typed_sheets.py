"""Works out from the record which tables were amended or stopped by the director, so that both can be taken back."""

from collections import defaultdict
from typing import Any

from django.db import migrations, models


def describe_sheets(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("clubs", "AuditEntry").objects.using(database).order_by("pk")
    reasons = defaultdict(set)
    for subject, details in entries.filter(action="table_amended").values_list("subject", "details"):
        reasons[subject, details["round"], details["table"]].add(details["reason"])
    last_step = dict(entries.filter(action__in=["game_ended", "game_reopened"]).values_list("subject", "action"))

    tables = apps.get_model("tournaments", "Table").objects.using(database)
    for table in tables.filter(game__locked=True, game__stopped=True).select_related("game", "round__tournament"):
        amended_for = reasons.get((f"tournament:{table.round.tournament_id}", table.round.number, table.number), ())
        made = list(table.game.adjustments.filter(revoked=False)) if table.on_paper or amended_for else []
        amending = [one for one in made if one.reason in amended_for]
        if table.on_paper:
            table.typed.append(_sheet(table, "paper", [one for one in made if one not in amending], later=amending))
        if amended_for:
            table.typed.append(_sheet(table, "amendment", amending, later=[]))
        table.halted = last_step.get(f"game:{table.game.public_id}") != "game_ended"
        table.save(update_fields=["typed", "halted"])


def _sheet(table: Any, kind: str, adjustments: list[Any], later: list[Any]) -> dict[str, Any]:
    whole = table.round.tournament.format[table.round.stage]["deals"]
    left = set(table.places.filter(left=True).values_list("seat", flat=True))
    deals = []
    for seat in table.game.seats.order_by("index"):
        scored = seat.total != sum(one.amount for one in later if one.seat == seat.index)
        deals.append(max(seat.deals, int(scored)) if seat.index in left else whole)
    keys = [one.key for one in adjustments]
    return {"key": kind, "amendment": kind == "amendment", "deals": deals, "adjustments": keys, "signature": {}}


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_counting"),
    ]

    operations = [
        migrations.AddField(model_name="table", name="typed", field=models.JSONField(default=list)),
        migrations.AddField(model_name="table", name="halted", field=models.BooleanField(default=False)),
        migrations.RunPython(describe_sheets, migrations.RunPython.noop),
    ]
