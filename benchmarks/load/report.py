"""What the scenarios find, and the Markdown that it is printed as."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Report:
    figures: dict[str, dict[str, str]] = field(default_factory=dict)
    """By what was measured, then by server."""
    targets: list[Sequence[str]] = field(default_factory=list)

    def figure(self, what: str, server: str, value: float, digits: int = 0) -> None:
        self.figures.setdefault(what, {})[server] = f"{value:,.{digits}f}"

    def target(self, what: str, goal: str, measured: str, met: bool) -> None:
        self.targets.append((what, goal, measured, "met" if met else "**not met**"))

    def ratio(self, what: str, ms: float, base_ms: float, at_most: float, of: str) -> None:
        measured = f"{ms / base_ms:.2f} × ({ms:.2f} ms against {base_ms:.2f} ms)"
        self.target(what, f"at most {at_most:g} × {of}", measured, ms <= at_most * base_ms)

    def markdown(self) -> str:
        servers = list(dict.fromkeys(server for row in self.figures.values() for server in row))
        figures: list[Sequence[str]] = [
            [what, *(row.get(server, "") for server in servers)]
            for what, row in self.figures.items()
        ]
        tables = [(["", *servers], figures), (["", "target", "measured", ""], self.targets)]
        return "\n\n".join(_table(head, rows) for head, rows in tables if rows)


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
