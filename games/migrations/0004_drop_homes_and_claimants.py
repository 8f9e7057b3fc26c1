from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0003_events_and_claims"), ("club", "0003_fill_events_and_claims")]

    operations = [
        migrations.RemoveField("Room", "home"),
        migrations.RemoveField("Player", "claimant"),
    ]
