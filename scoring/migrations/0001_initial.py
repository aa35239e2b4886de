import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import clubs.models
import scoring.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_id", models.CharField(default=scoring.models.new_id, max_length=64, unique=True)),
                ("token", models.CharField(default=clubs.models.new_secret, max_length=64, unique=True)),
                ("watch_key", models.CharField(default=clubs.models.new_secret, max_length=64, unique=True)),
                ("counts", models.BooleanField(default=True)),
                ("options", models.JSONField()),
                ("previous_options", models.JSONField(null=True)),
                ("rules_key", models.CharField(max_length=16)),
                ("rules_format", models.PositiveSmallIntegerField(default=1)),
                ("length", models.PositiveSmallIntegerField(null=True)),
                ("first_dealer", models.PositiveSmallIntegerField(default=0)),
                ("time_zone", models.CharField(max_length=64)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("played_on", models.DateField()),
                ("stopped", models.BooleanField(default=False)),
                ("locked", models.BooleanField(default=False)),
                ("frozen", models.BooleanField(default=False)),
                ("managed", models.BooleanField(default=False)),
                ("table_number", models.PositiveSmallIntegerField(null=True)),
                ("deadline", models.DateTimeField(null=True)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("row_count", models.PositiveSmallIntegerField(default=0)),
                ("deal_count", models.PositiveSmallIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="clubs.club",
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="followers",
                        to="scoring.game",
                    ),
                ),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("place", models.IntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("data", models.JSONField()),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("scores", models.JSONField(default=list)),
                ("declarer", models.PositiveSmallIntegerField(null=True)),
                ("friend", models.PositiveSmallIntegerField(null=True)),
                ("bid", models.PositiveSmallIntegerField(null=True)),
                ("trump", models.CharField(blank=True, max_length=10)),
                ("made", models.BooleanField(null=True)),
                ("declarer_score", models.IntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="scoring.game",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("seat", models.PositiveSmallIntegerField()),
                ("amount", models.IntegerField()),
                ("reason", models.CharField(max_length=200)),
                ("revoked", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="scoring.game",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveSmallIntegerField()),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("away", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("score", models.IntegerField(default=0)),
                ("deals", models.PositiveSmallIntegerField(default=0)),
                ("in_pot", models.PositiveIntegerField(default=0)),
                ("declared", models.PositiveSmallIntegerField(default=0)),
                ("made", models.PositiveSmallIntegerField(default=0)),
                ("adjustment", models.IntegerField(default=0)),
                ("total", models.IntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="scoring.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="seats", to="clubs.player"
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="DealRevision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                (
                    "change",
                    models.CharField(
                        choices=[
                            ("added", "Added"),
                            ("corrected", "Corrected"),
                            ("removed", "Removed"),
                            ("restored", "Restored"),
                        ],
                        max_length=10,
                    ),
                ),
                ("data", models.JSONField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="scoring.deal",
                    ),
                ),
            ],
            options={
                "ordering": ["-version"],
                "constraints": [models.UniqueConstraint(fields=("deal", "version"), name="one_revision_per_version")],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["club", "played_on", "counts", "rules_key"], name="games_by_day"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("game", "key"), name="one_deal_per_key"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("game", "place"), name="one_deal_per_place"),
        ),
        migrations.AddConstraint(
            model_name="adjustment",
            constraint=models.UniqueConstraint(fields=("game", "key"), name="one_adjustment_per_key"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "index"), name="one_seat_per_index"),
        ),
        migrations.AddField(
            model_name="game",
            name="contract",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="contract_changes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("options", models.JSONField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rule_sets", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [models.UniqueConstraint(fields=("club", "name"), name="one_rule_set_per_name")],
            },
        ),
    ]
