"""The `yahtzee` command."""

import argparse
import json
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path

from games.engine.record import BadRecord, verify
from yahtzee_site.startup import CannotRun, seldom_collecting, set_up_django


def main() -> None:
    arguments = _parser().parse_args(_command_first(sys.argv[1:]))
    # A Windows console or a log file may lack a letter of someone's name.
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    # Being told to stop is like Ctrl+C: unfinished files are removed, and workers stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        arguments.run(arguments)
    except KeyboardInterrupt:
        sys.exit(0 if arguments.run is _serve else "yahtzee: interrupted")
    except CannotRun as problem:
        sys.exit(f"yahtzee: {problem}")


def _command_first(words: list[str]) -> list[str]:
    """Options with a value may come before the command, which is `open` if there is none."""
    at, alone = 0, ("--help", "--version")
    while at < len(words) and words[at].startswith("--") and words[at] not in alone:
        at += 1 if "=" in words[at] else 2
    return [*(words[at : at + 1] or ["open"]), *words[:at], *words[at + 1 :]]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="yahtzee", description="Yahtzee between phones. With no command, it does `open`."
    )
    parser.add_argument("--version", action="version", version=f"yahtzee {version('yahtzee-site')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    data = argparse.ArgumentParser(add_help=False)
    data.add_argument("--data-dir", metavar="D", help="where the games are kept")
    site = argparse.ArgumentParser(add_help=False, parents=[data])
    site.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
    site.add_argument("--public-url", metavar="U", help="the site's address, behind a proxy")

    launch = commands.add_parser("open", parents=[site], help="serve, and open the browser")
    launch.add_argument("--port", type=int, help="tried first (default: last time's, or 8000)")
    launch.set_defaults(run=_open)

    serve = commands.add_parser("serve", parents=[site], help="run the server")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    serve.add_argument("--workers", type=int, default=1, metavar="N", help="processes to run")
    serve.set_defaults(run=_serve)

    check = commands.add_parser("verify", help="replay a game's record and check every die")
    check.add_argument("record", type=Path)
    check.set_defaults(run=_verify)

    backup = commands.add_parser("backup", parents=[data], help="copy all games to a file")
    backup.add_argument("file", type=Path)
    backup.set_defaults(run=_backup)

    restore = commands.add_parser("restore", parents=[data], help="put a backup back")
    restore.add_argument("file", type=Path)
    restore.add_argument("--force", action="store_true", help="replace the games that are there")
    restore.set_defaults(run=_restore)

    keys = commands.add_parser("club-keys", parents=[data], help="show each club's host key")
    keys.set_defaults(run=_club_keys)
    return parser


def _use_public_url(arguments: argparse.Namespace) -> None:
    if arguments.public_url:
        os.environ["YAHTZEE_PUBLIC_URL"] = arguments.public_url


def _open(arguments: argparse.Namespace) -> None:
    _use_public_url(arguments)
    from yahtzee_site.launcher.start import launch

    launch(arguments.host, arguments.port, arguments.data_dir)


def _serve(arguments: argparse.Namespace) -> None:
    _use_public_url(arguments)
    with seldom_collecting():
        set_up_django(arguments.data_dir)
        from yahtzee_site.serving.serve import serve

    serve(arguments.host, arguments.port, arguments.workers)


def _verify(arguments: argparse.Namespace) -> None:
    try:
        game = verify(json.loads(arguments.record.read_bytes()))
    except OSError as error:
        raise CannotRun(f"cannot read {arguments.record}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise CannotRun(f"{arguments.record} is not a game's record: it is not JSON") from None
    except BadRecord as problem:
        print(f"Wrong: {problem}")
        sys.exit(1)
    totals = ", ".join(str(game.total(player)) for player in game.players)
    if game.dice.faces:
        print(f"OK: every die, move and total holds. Totals: {totals}.")
    else:
        print(f"OK: every move and total holds. Real dice cannot be checked. Totals: {totals}.")


@seldom_collecting()
def _backup(arguments: argparse.Namespace) -> None:
    set_up_django(arguments.data_dir)
    from yahtzee_site.data.backups import back_up

    back_up(arguments.file)
    print(f"Saved to {arguments.file}")


@seldom_collecting()
def _restore(arguments: argparse.Namespace) -> None:
    set_up_django(arguments.data_dir)
    from yahtzee_site.data.restoring import restore

    restore(arguments.file, force=arguments.force)
    print(f"Restored from {arguments.file}")


def _club_keys(arguments: argparse.Namespace) -> None:
    set_up_django(arguments.data_dir)
    from django.core.management import call_command

    from yahtzee_site.data import storage

    with storage.opened():
        storage.check_set_up()
        storage.check_same_version()
        call_command("club_keys")
