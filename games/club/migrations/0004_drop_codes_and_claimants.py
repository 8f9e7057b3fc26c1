from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0003_fill_events_and_claims")]

    operations = [
        migrations.AlterField("Night", "event", models.OneToOneField("games.event", models.CASCADE, related_name="night")),
        migrations.RemoveField("Night", "code"),
        migrations.RemoveField("Entry", "claimant"),
    ]  # fmt: skip
