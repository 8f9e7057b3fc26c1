from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_drop_homes_and_claimants")]

    operations = [
        migrations.AddField("Room", "stopped_at", models.DateTimeField(null=True)),
        migrations.AddField("Room", "reactions", models.JSONField(default=list)),
        migrations.AddField("Player", "picked", models.CharField(blank=True, max_length=32)),
        migrations.AddField("Player", "by_bot", models.BooleanField(default=False)),
        migrations.CreateModel("Notice", [
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("room", models.ForeignKey("games.room", models.CASCADE, null=True, related_name="notices")),
            ("event", models.ForeignKey("games.event", models.CASCADE, null=True, related_name="notices")),
            ("device", models.CharField(max_length=32)),
            ("kind", models.CharField(max_length=16)),
            ("about", models.PositiveBigIntegerField(default=0)),
        ]),
    ]  # fmt: skip
