"""A room inside the test's own process."""

from games.models import Claim
from tests.support.local import local_device
from tests.support.pages import words


class Table:
    """A room, with `devices` in the order they joined, the host first."""

    def __init__(self, count, start=True, **options):
        self.devices = [local_device() for _ in range(count)]
        self.host = self.devices[0]
        self.code = self.host.create(name="P0", **options)
        for number, device in enumerate(self.devices[1:], start=1):
            device.join(self.code, f"P{number}")
        if start:
            self.do("start")

    def do(self, action, **fields):
        return self.host.move(self.code, action=action, **fields)

    def state(self):
        return self.host.state(self.code)

    def me(self, device):
        return device.me(self.code)

    def in_order(self):
        ids = [player["id"] for player in self.state()["players"]]
        return sorted(self.devices, key=lambda device: ids.index(self.me(device)["id"]))

    def as_player(self, device, action, **fields):
        me = self.me(device)
        return {"action": action, "player": me["id"], "step": me["step"], **fields}

    def act(self, device, action, **fields):
        device.move(self.code, **self.as_player(device, action, **fields))
        return self.me(device)

    def take_turn(self, device):
        me = self.act(device, "roll")
        self.act(device, "score", box=next(box for box in me["options"] if box not in me["card"]))

    def refused(self, device, /, **move):
        """The error's code, having checked that nothing changed."""
        before = self.state()
        answer = device.send(self.code, **move)
        assert answer.is_client_error, answer.text
        assert self.state() == before
        return answer.json()["code"]

    def polling(self, *devices):
        return [(device, self.code) for device in devices]

    def ask_for(self, holder, asker=None):
        """The device that has asked for the holder's seat, a new one by default, and its claim."""
        asker = asker or local_device()
        asker.move(self.code, action="claim", player=self.me(holder)["id"])
        return asker, Claim.objects.latest("id").id

    def page(self, device):
        return device.get(f"/r/{self.code}/")

    def reads(self, device):
        return words(self.page(device))
