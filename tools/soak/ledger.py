"""What a room's phones sent and were shown, to hold its record against."""

from collections import Counter, defaultdict

from games.engine.record import BadRecord, verify
from tools.soak import Failure
from tools.soak.phones import Json

Step = tuple[int, int]
"""A player, and a step of theirs."""

MEANT = ("action", "held", "box")


class Ledger:
    def __init__(self, path: str, timed: bool) -> None:
        """In a `timed` room the server moves for whoever is slow."""
        self.path, self._timed = path, timed
        self.state: Json = {"version": 0, "phase": "lobby", "players": []}
        self.sent: defaultdict[Step, list[Json]] = defaultdict(list)
        self._shown: dict[Step, Json] = {}
        self._versions: dict[int, Json] = {}

    def see(self, state: Json) -> None:
        self.state = max(self.state, state, key=lambda seen: seen["version"])
        if self._versions.setdefault(state["version"], state["players"]) != state["players"]:
            raise Failure(f"{self.path}: a confirmed move was lost, and another took its version")
        for player in state["players"]:
            column = {"dice": player["dice"], "card": player["card"]}
            if self._shown.setdefault((player["id"], player["step"]), column) != column:
                raise Failure(f"{self.path}: a confirmed move was lost, and another took its step")

    def check(self, record: Json) -> None:
        try:
            verify(record)
        except BadRecord as problem:
            raise Failure(f"{self.path}: the record does not verify: {problem}") from None
        columns: dict[Step, Json] = {
            (player["id"], 0): {"dice": [], "card": {}} for player in record["players"]
        }
        steps: Counter[int] = Counter()
        for move in (move for move in record["moves"] if move["action"] != "end_early"):
            player, step = move["player"], steps[move["player"]]
            before = columns[player, step]
            if not self._was_meant(move, step, record.get("dice") == "same" and not before["dice"]):
                raise Failure(f"{self.path}: a move was doubled, or made up: nobody sent {move}")
            card = ({move["box"]: move["points"]} if "box" in move else {}) | before["card"]
            if move["action"] == "erase":
                del card[move["box"]]
            columns[player, step + 1] = {"dice": move.get("dice", []), "card": card}
            steps[player] += 1
        if any(columns.get(key) != column for key, column in self._shown.items()):
            raise Failure(f"{self.path}: a confirmed move was lost; it is not in the record")

    def _was_meant(self, move: Json, step: int, is_the_servers_throw: bool) -> bool:
        is_bot = any(p["bot"] and p["id"] == move["player"] for p in self.state["players"])
        if self._timed or is_bot or is_the_servers_throw or move["action"] == "end_turn":
            return True
        sent = self.sent[move["player"], step]
        return any(all(move.get(name) == one.get(name) for name in MEANT) for one in sent)
