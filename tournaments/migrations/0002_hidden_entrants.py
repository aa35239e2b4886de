from typing import Any

from django.db import migrations, models
from django.db.models import F

from clubs.models import Player
from clubs.names import HiddenNames


def hide_entrants(apps: Any, schema_editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    hidden = rows("clubs", "Player").filter(hidden=True)
    for club in set(hidden.values_list("club", flat=True)):
        players = hidden.filter(club=club).values("id", "name", "label", "merged_into_id")
        names = HiddenNames(Player(**one) for one in players)
        entrants = rows("tournaments", "Entrant").filter(tournament__club=club)
        ids = [pk for pk, name in entrants.values_list("pk", "name") if names.player_id(name)]
        entrants.filter(pk__in=ids).update(hidden=True)
    places = rows("tournaments", "Place").filter(entrant__hidden=True).exclude(table__game=None)
    for game, seat in list(places.values_list("table__game", "seat")):
        rows("scoring", "Seat").filter(game=game, index=seat).update(hidden=True)
        rows("scoring", "Game").filter(pk=game).update(revision=F("revision") + 1)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(model_name="entrant", name="hidden", field=models.BooleanField(default=False)),
        migrations.RunPython(hide_entrants, migrations.RunPython.noop),
    ]
