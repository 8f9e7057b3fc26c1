"""The other ways to run it: from a wheel, and as any Django project."""

import ast
import os
import re
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.operations.helpers import refusal, run
from tests.support.device import Device, frame, play_over_sockets, table
from tests.support.server import ROOT, Server

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]


def test_the_wheel_serves_pages_static_files_and_estonian(tmp_path):
    pip, site = (sys.executable, "-m", "pip", "--isolated"), tmp_path / "site"
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    built = run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, ROOT)
    assert built.returncode == 0, built.stderr
    installed = run(*pip, "install", *offline, "--target", site, *tmp_path.glob("*.whl"))
    assert installed.returncode == 0, installed.stderr

    # With -S no .pth file is read, so the checkout is out of reach.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    search_path = os.pathsep.join([str(site), *libraries])
    [script] = site.glob("bin/yahtzee*")
    command = [sys.executable, "-S", script, "serve", "--host", "127.0.0.1", "--port", "{port}"]
    how = {"command": command, "cwd": tmp_path, "afresh": True}
    with Server(tmp_path / "data", **how, PYTHONPATH=search_path) as server:
        estonian = Device(server.url, language="et")
        assert "Tere tulemast!" in estonian.get("/").text
        assert "Tere tulemast!" not in Device(server.url).get("/").text
        page = estonian.get(f"/r/{estonian.create()}/").text
        files = re.findall(r'"(/static/[^"]+\.\w+)"', page)
        assert any(file.endswith(".js") for file in files)
        assert [file for file in files if not estonian.get(file).is_success] == []


def test_migrate_and_runserver_play_a_game_over_sockets(tmp_path):
    manage = (sys.executable, ROOT / "manage.py")
    migrated = run(*manage, "migrate", environment={"YAHTZEE_DATA_DIR": str(tmp_path / "data")})
    assert migrated.returncode == 0, migrated.stderr
    command = [*manage, "runserver", "127.0.0.1:{port}"]
    with Server(tmp_path / "data", command=command, afresh=True) as server:
        code, [one, other] = table(server.url, 2)
        stylesheet = re.search(r'"(/static/[^"]+\.css)"', one.get("/").text)[1]
        assert one.get(stylesheet).is_success
        with one.room_socket(code) as first, other.room_socket(code) as second:
            play_over_sockets([first, second])
        with one.socket(f"/ws/r/{code}/?beats=on") as page:
            assert frame(page)["version"] == frame(page, "beat")["version"]


def test_postgresql_without_its_driver_says_how_to_get_it(tmp_path):
    program = (
        "import sys; sys.modules['psycopg'] = None; import yahtzee_site.cli as cli; cli.main()"
    )
    command = (sys.executable, "-c", program, "club-keys", "--data-dir", tmp_path)
    result = run(*command, environment={"DATABASE_URL": "postgres://127.0.0.1/games"})
    assert 'pip install ".[postgresql]"' in refusal(result)


def test_the_docker_image_has_the_pins_and_so_the_postgresql_driver():
    assert re.search(r"pip install .*-r \S*requirements.txt", (ROOT / "Dockerfile").read_text())
    assert {"psycopg", "psycopg-pool"} <= {pin.name for pin in pins("requirements.txt")}


def test_the_docker_image_gets_the_files_that_pyproject_names():
    let_in = re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text())
    assert {PROJECT["readme"], *PROJECT["license-files"]} <= set(let_in)


def test_the_docker_image_works_in_the_folder_that_its_user_owns():
    """Or `yahtzee backup FILE` could not write there."""
    recipe = (ROOT / "Dockerfile").read_text()
    [owned] = re.findall(r"install -d -o yahtzee .* (\S+)\n", recipe)
    assert re.findall(r"(?m)^WORKDIR (.*)", recipe) == [owned]


@pytest.mark.parametrize("secret", [".env", "deploy/certificates/privkey.pem"])
def test_git_ignores_a_servers_secrets(secret):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    assert run("git", "check-ignore", secret, cwd=ROOT).returncode == 0


def pins(file):
    return [Requirement(line) for line in (ROOT / file).read_text().splitlines() if line]


def applies(requirement, extras=()):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def with_all_they_need(requirements):
    """By the installed packages' own metadata."""
    found, queue = set(), [*filter(applies, map(Requirement, requirements))]
    while queue:
        if (requirement := queue.pop()) not in found:
            found.add(requirement)
            needs = map(Requirement, metadata.requires(requirement.name) or [])
            queue += [need for need in needs if applies(need, requirement.extras)]
    return found


@pytest.mark.parametrize(
    ("file", "extra"),
    [("requirements.txt", []), ("requirements-dev.txt", EXTRAS["dev"])],
    ids=["run", "dev"],
)
def test_the_pins_are_just_what_pyproject_asks_for(file, extra):
    assert all(re.fullmatch(r"==[^,*]+", str(pin.specifier)) for pin in pins(file))
    pinned = {pin.name: str(pin.specifier)[2:] for pin in pins(file) if applies(pin)}
    needed = with_all_they_need(PROJECT["dependencies"] + EXTRAS["postgresql"] + extra)
    assert set(pinned) == {canonicalize_name(need.name) for need in needed}, "run `make pins`"
    unmet = [need for need in needed if pinned[canonicalize_name(need.name)] not in need.specifier]
    assert not unmet, "run `make pins`"


def imported_by(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_all_that_the_product_imports_is_declared():
    own = {"games", "yahtzee_site"}
    asked_for = PROJECT["dependencies"] + EXTRAS["postgresql"]
    declared = {canonicalize_name(Requirement(text).name) for text in asked_for}
    providers = metadata.packages_distributions()
    modules = {module for folder in own for module in imported_by(folder)}
    libraries = modules - own - sys.stdlib_module_names
    undeclared = [
        module
        for module in libraries
        if declared.isdisjoint(map(canonicalize_name, providers[module]))
    ]
    assert "django" in libraries and not undeclared


def test_the_tests_run_on_the_versions_that_users_get():
    assert set(pins("requirements.txt")) <= set(pins("requirements-dev.txt"))
