import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_dice_deals_and_gates"),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=6, unique=True)),
                ("name", models.CharField(max_length=96)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=32, unique=True)),
                ("name", models.CharField(blank=True, max_length=96)),
                ("options", models.JSONField(default=dict)),
                ("shared", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("key", models.CharField(blank=True, db_index=True, max_length=32)),
                ("key_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="room",
            name="over_days",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=6, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("friends", "Friends"),
                            ("daily", "Daily"),
                            ("homework", "Homework"),
                        ],
                        default="friends",
                        max_length=8,
                    ),
                ),
                ("day", models.DateField(null=True, unique=True)),
                ("rules", models.CharField(max_length=16)),
                ("closes_at", models.DateTimeField()),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="room",
            name="challenge",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rooms",
                to="games.challenge",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rooms",
                to="games.group",
            ),
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=32)),
                ("position", models.CharField(max_length=300)),
                ("due_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("device", "position"), name="set_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(db_index=True, max_length=32)),
                ("guest", models.TextField(blank=True)),
                ("name", models.CharField(blank=True, max_length=96)),
                ("match", models.CharField(db_index=True, max_length=32)),
                ("kind", models.CharField(blank=True, max_length=8)),
                ("finished_at", models.DateTimeField(db_index=True)),
                ("rules", models.CharField(max_length=16)),
                ("total", models.PositiveSmallIntegerField()),
                ("won", models.BooleanField()),
                ("whole", models.BooleanField()),
                ("cost", models.FloatField(null=True)),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="games.group",
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
    ]
