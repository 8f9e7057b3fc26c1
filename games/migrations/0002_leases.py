"""Who is here is dropped, not converted: the pages say so again as they reconnect."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.DeleteModel("Presence"),
        migrations.CreateModel(
            "Lease",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("renewed_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            "Presence",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.CharField(max_length=16)),
                ("device", models.CharField(max_length=32)),
                (
                    "lease",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="games.lease"
                    ),
                ),
                ("left_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("page", "device", "lease"), name="listed_once")
                ]
            },
        ),
    ]
