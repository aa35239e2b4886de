from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0001_initial"),
    ]

    operations = [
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
    ]
