from django.db import migrations, models


def row_id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_leases")]

    operations = [
        migrations.AlterModelTable("Move", "games_move"),
        migrations.RenameModel("Move", "LoggedMove"),
        migrations.CreateModel("Event", [
            ("id", row_id()),
            ("kind", models.CharField(choices=[("night", "Night")], max_length=16)),
            ("code", models.CharField(max_length=6, unique=True)),
        ]),
        migrations.AddField("Room", "event", models.ForeignKey("games.event", models.CASCADE, null=True, related_name="rooms")),
        migrations.CreateModel("Claim", [
            ("id", row_id()),
            ("room", models.ForeignKey("games.room", models.CASCADE, null=True, related_name="claims")),
            ("event", models.ForeignKey("games.event", models.CASCADE, null=True, related_name="claims")),
            ("device", models.CharField(max_length=32)),
            ("wanted", models.PositiveBigIntegerField()),
            ("sign", models.PositiveSmallIntegerField()),
        ]),
    ]  # fmt: skip
