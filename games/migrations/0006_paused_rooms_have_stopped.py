from typing import Any

from django.db import migrations, models


def stop(apps: Any, schema_editor: Any) -> None:
    paused = apps.get_model("games", "Room").objects.filter(paused=True)
    paused.update(stopped_at=models.F("changed_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_notices_and_stops")]

    operations = [migrations.RunPython(stop)]
