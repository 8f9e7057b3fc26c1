"""Friendly made-up names, for pupils who want one and for a rehearsal's bots."""

import random

from games.common import N_, name_key, translate
from games.common.names import numbered

# fmt: off
ADJECTIVES = (
    N_("Brave"), N_("Clever"), N_("Merry"), N_("Swift"), N_("Sunny"), N_("Calm"),
    N_("Lucky"), N_("Curious"), N_("Mighty"), N_("Nimble"), N_("Golden"), N_("Friendly"),
)
ANIMALS = (
    N_("Fox"), N_("Lynx"), N_("Otter"), N_("Owl"), N_("Bear"), N_("Hedgehog"),
    N_("Squirrel"), N_("Seal"), N_("Swallow"), N_("Wolf"), N_("Moose"), N_("Beaver"),
)
# fmt: on


def generate(count: int, language: str, taken_keys: set[str]) -> list[str]:
    everything = [
        f"{translate(language, adjective)} {translate(language, animal)}"
        for adjective in ADJECTIVES
        for animal in ANIMALS
    ]
    random.shuffle(everything)
    everything.sort(key=lambda name: name_key(name) in taken_keys)
    return [numbered(name, taken_keys) for name in everything[:count]]
