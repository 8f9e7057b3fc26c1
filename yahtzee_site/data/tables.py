"""Making the database's tables, or bringing them up to date."""

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from yahtzee_site.data import storage
from yahtzee_site.startup import seldom_collecting


def bring_up_to_date() -> None:
    """A new database skips the migrations, which take seconds. A test holds that it comes out the
    same, so a migration must not be the only source of a row or an index."""
    with seldom_collecting():
        if not storage.has_our_migrations():
            create(connection, apps, list(MigrationLoader(None).disk_migrations))
        elif storage.is_older():
            call_command("migrate", verbosity=0)


def create(database: BaseDatabaseWrapper, known: Apps, migrations: list[tuple[str, str]]) -> None:
    """The tables of these models, noted as made by these migrations. It makes all or none."""
    recorder = MigrationRecorder(database)
    recorder.ensure_schema()
    with database.schema_editor() as editor:
        for model in known.get_models():
            editor.create_model(model)
        for app, name in sorted(migrations):
            recorder.record_applied(app, name)
