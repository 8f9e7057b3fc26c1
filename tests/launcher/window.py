"""A real `yahtzee open` on loopback, with a browser that only writes down what it is given."""

import os
import subprocess
from contextlib import suppress

import httpx
import psutil

from tests.support.device import Device
from tests.support.server import YAHTZEE, clean_environment, eventually
from tools.services import free_port
from yahtzee_site.launcher import words

PAGE = "/computer/"
AS_A_BROWSER = {"Accept": "text/html"}


def write_script(path, *lines):
    path.write_text("\n".join(["#!/bin/sh", *lines, ""]))
    path.chmod(0o755)


class Computer:
    """One data folder, on which the program may be started many times."""

    def __init__(self, folder, **environment):
        self.folder, self.data_dir, self.windows = folder, folder / "data", []
        self._links, self._held = folder / "links", folder / "held"
        self._links.touch()
        self.drive = folder / "own drive"  # offered once it exists
        (programs := folder / "bin").mkdir()
        write_script(programs / "xdg-open", f'echo "$1" >> "{self._links}"')
        for name in ("systemd-inhibit", "caffeinate"):
            write_script(programs / name, f'touch "{self._held}"', "cat", f'rm "{self._held}"')
        self.environment = {
            "YAHTZEE_DATA_DIR": str(self.data_dir),
            "BROWSER": str(programs / "xdg-open"),
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "ONEDRIVE": str(self.drive),
            **environment,
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for window in self.windows:
            window.kill()

    def launch(self, *options, command=YAHTZEE, **environment):
        arguments = [*command, "open", "--host", "127.0.0.1", *map(str, options)]
        output = self.folder / f"window-{len(self.windows)}.txt"
        self.windows.append(Window(arguments, output, self.environment | environment))
        return self.windows[-1]

    def start(self, *options, **how):
        """Launches it, and waits for the link that it gives to the browser."""
        before, window = len(self.links()), self.launch(*options, **how)
        self.wait_for_link(window, before)
        return window

    def wait_for_link(self, window, before):
        def given():
            assert not window.process.poll() and words.FAILED not in window.text(), window.text()
            return self.links()[before:]

        try:
            self.link = eventually(given, seconds=120)[0]
        except AssertionError as error:
            error.add_note(f"The window, with status {window.process.poll()}:\n{window.text()}")
            raise
        self.url = self.link.partition(PAGE)[0]

    def start_anywhere(self, **how):
        """Its links for phones lead to loopback too."""
        port = free_port()
        return self.start("--port", port, "--public-url", f"http://127.0.0.1:{port}", **how)

    def links(self):
        return self._links.read_text().splitlines()

    def teacher(self, language="en"):
        """The browser that got the last link."""
        browser = Device(self.url, language)
        enter(browser, self.link).raise_for_status()
        browser.get(PAGE, headers=AS_A_BROWSER)
        return browser

    def is_held_awake(self):
        return self._held.exists()

    def log(self):
        return (self.data_dir / "launcher" / "server.log").read_text()


class Window:
    def __init__(self, command, output, environment):
        self._output = output
        with output.open("wb") as file:
            self.process = subprocess.Popen(
                command,
                env=clean_environment(**environment),
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=file,
            )

    def text(self):
        return self._output.read_text(errors="replace")

    def press_enter(self):
        self.process.stdin.write(b"\r\n")
        self.process.stdin.flush()

    def ends(self):
        return self.process.wait(60)

    def kill(self):
        if self.process.poll() is None:
            parent = psutil.Process(self.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()
        self.process.stdin.close()


def enter(device, link):
    """As the entrance's script does. Returns the page that it leads to."""
    return device.post(f"{PAGE}enter/", {"link": link}, follow_redirects=True)


def answer(device, path):
    """None while no server is there."""
    with suppress(httpx.TransportError):
        return device.get(path)
    return None


def make_club(device, name):
    """Returns its page."""
    return device.post("/clubs/", {"name": name}).headers["Location"]


def upload(teacher, content):
    """Returns the page that asks."""
    sent = teacher.post(f"{PAGE}upload/", {"offset": 0}, files={"piece": content})
    return sent.raise_for_status().json()["next"]


def restore(teacher, asking_page):
    """Says yes, and returns the page that the next server shows."""
    assert teacher.post(asking_page).status_code == 302
    return eventually(
        lambda: (page := answer(teacher, PAGE)) and page.status_code == 200 and page.text, 120
    )
