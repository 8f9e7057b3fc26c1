from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0009_shared_devices"),
    ]

    operations = [
        migrations.AlterField(
            model_name="member",
            name="device",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
    ]
