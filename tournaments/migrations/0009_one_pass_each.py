from django.db import migrations, models

import clubs.models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_secrets_for_stored_rows"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entrant",
            name="pass_key",
            field=models.CharField(default=clubs.models.new_secret, max_length=64, unique=True),
        ),
    ]
