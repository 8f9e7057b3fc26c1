import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.rooms


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_paused_rooms_have_stopped"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.CharField(default=games.models.rooms.new_seed, max_length=64)),
                ("shown_from", models.DateTimeField(null=True)),
                ("gated", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="dice",
            field=models.CharField(default="own", max_length=8),
        ),
        migrations.AddField(
            model_name="player",
            name="extras",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="player",
            name="noted",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="verdict",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="dice",
            field=models.CharField(default="own", max_length=8),
        ),
        migrations.AddField(
            model_name="game",
            name="deal",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="games.deal",
            ),
        ),
        migrations.CreateModel(
            name="Gate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField(default=1)),
                ("rules", models.CharField(max_length=16)),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                ("throws", models.PositiveSmallIntegerField(default=0)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("choosing", "Choosing"),
                            ("choices", "Choices"),
                            ("race", "Race"),
                            ("over", "Over"),
                        ],
                        db_index=True,
                        default="race",
                        max_length=8,
                    ),
                ),
                ("due_at", models.DateTimeField(null=True)),
                ("patient_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("turn_began_at", models.DateTimeField(null=True)),
                ("paused", models.BooleanField(default=False)),
                ("held", models.BooleanField(default=False)),
                ("closes_at", models.DateTimeField(null=True)),
                ("seconds", models.PositiveSmallIntegerField()),
                ("pauses", models.BooleanField(default=True)),
                ("coach", models.BooleanField(default=True)),
                ("on_paper", models.BooleanField(default=False)),
                ("choices", models.JSONField(null=True)),
                ("most_divided", models.JSONField(null=True)),
                ("race", models.JSONField(default=list)),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gate",
                        to="games.deal",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gates",
                        to="games.event",
                    ),
                ),
            ],
        ),
    ]
