from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0004_drop_codes_and_claimants")]

    operations = [
        migrations.AddField("Night", "time_left", models.DurationField(null=True)),
        migrations.AddField("Night", "zone", models.CharField(blank=True, max_length=64)),
        migrations.RenameField("Entry", "bot_name", "own_name"),
        migrations.AddField("Entry", "newcomer", models.BooleanField(default=False)),
        migrations.AddField("Chair", "erased", models.BooleanField(default=False)),
    ]
