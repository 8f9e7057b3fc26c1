"""What a device is called and last chose, and whether it is one person's."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from games.models import Profile

OPTIONS = {
    "rules": "classic", "pace": "turns", "dice": "own", "hints": False, "turn_seconds": 0,
    "over_days": False,
}  # fmt: skip
# On a shared device, a game is taken to be the present user's for so long after its last move.
SITTING = timedelta(minutes=10)


def stored(device: str) -> Profile | None:
    return Profile.objects.filter(device=device).first()


def shown(device: str) -> Profile:
    """As pages may show it, which on a shared device is blank. Asking counts as a visit."""
    profile, now = stored(device), timezone.now()
    if profile and now - profile.seen_at > timedelta(days=1):
        Profile.objects.filter(id=profile.id).update(seen_at=now)
    return profile if profile and not profile.shared else Profile(shared=bool(profile))


def remember(device: str, name: str = "", options: Mapping[str, object] | None = None) -> None:
    profile, _ = Profile.objects.get_or_create(device=device)
    # Real dice have a button of their own, and bring options of their own.
    chosen = {} if not options or options.get("dice") == "real" else options
    Profile.objects.filter(id=profile.id, shared=False).update(
        name=name or profile.name,
        options=profile.options | {key: chosen[key] for key in OPTIONS if key in chosen},
        seen_at=timezone.now(),
    )


def mark_shared(device: str) -> None:
    shared = {"shared": True, "key": "", "seen_at": timezone.now()}
    Profile.objects.update_or_create(device=device, defaults=shared)
