"""Where the server listens, and where this computer's browser finds it."""

import socket

from yahtzee_site.launcher import folder, words

USUAL = range(8000, 8020)
ANY = 0


def own_address(host: str) -> str:
    """Not `localhost`, which may lead to another program's IPv6 port of the same number."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def own_origin(host: str, port: int) -> str:
    address = own_address(host)
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def choose(host: str, wanted: int | None) -> int:
    """Last time's port comes before the usual ones, so that links on phones keep working."""
    last = folder.read(folder.PORT)
    for port in (wanted, int(last) if last.isdecimal() else None, *USUAL, ANY):
        if port is not None:
            try:
                # Windows and macOS let two programs share a port, if one names an address.
                return _bind(host, _bind(own_address(host), port))
            except (OSError, OverflowError) as error:
                refusal = error
    raise words.Trouble(words.NO_PORT, refusal)


def _bind(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as probe:
        return int(probe.getsockname()[1])
