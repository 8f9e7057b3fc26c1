from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0006_look_alike_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="chair",
            name="halfway_total",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="chair",
            name="paper_total",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="no_device",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="vote",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="coach",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="night",
            name="dice",
            field=models.CharField(default="own", max_length=8),
        ),
        migrations.AddField(
            model_name="night",
            name="plan",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="night",
            name="question",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="showing",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Games"),
                    ("season", "Season"),
                    ("finale", "Finale"),
                    ("vote", "Vote"),
                    ("answer", "Answer"),
                    ("trials", "Trials"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="sound",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="night",
            name="table_size",
            field=models.PositiveSmallIntegerField(default=4),
        ),
        migrations.AddField(
            model_name="night",
            name="throw_seconds",
            field=models.PositiveSmallIntegerField(default=20),
        ),
        migrations.AddField(
            model_name="table",
            name="in_class",
            field=models.BooleanField(default=False),
        ),
    ]
