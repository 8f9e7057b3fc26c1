"""A device that several pupils have used shows nobody's history."""

from typing import Any

from django.db import migrations, models


def mark(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("club", "Member").objects.exclude(device="").values("device")
    several = members.annotate(names=models.Count("name_key", distinct=True)).filter(names__gt=1)
    for row in several:
        profiles = apps.get_model("games", "Profile").objects
        profiles.update_or_create(device=row["device"], defaults={"shared": True})


class Migration(migrations.Migration):
    dependencies = [("club", "0008_homework"), ("games", "0009_results_of_earlier_games")]

    operations = [migrations.RunPython(mark)]
