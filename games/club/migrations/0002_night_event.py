from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0001_initial"), ("games", "0003_events_and_claims")]

    operations = [
        migrations.AddField("Night", "event", models.OneToOneField("games.event", models.CASCADE, null=True, related_name="night")),
    ]  # fmt: skip
