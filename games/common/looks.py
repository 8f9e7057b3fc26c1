"""What somebody looks like: a face on a colour."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.common.language import N_

# The keys are stored. The order decides what people look like until they choose.
FACES = {
    "fox": ("🦊", N_("Fox")), "bear": ("🐻", N_("Bear")), "owl": ("🦉", N_("Owl")),
    "frog": ("🐸", N_("Frog")), "panda": ("🐼", N_("Panda")), "lion": ("🦁", N_("Lion")),
    "rabbit": ("🐰", N_("Rabbit")), "penguin": ("🐧", N_("Penguin")), "tiger": ("🐯", N_("Tiger")),
    "koala": ("🐨", N_("Koala")), "dog": ("🐶", N_("Dog")), "octopus": ("🐙", N_("Octopus")),
    "cat": ("🐱", N_("Cat")), "unicorn": ("🦄", N_("Unicorn")), "turtle": ("🐢", N_("Turtle")),
    "bee": ("🐝", N_("Bee")), "whale": ("🐳", N_("Whale")), "hedgehog": ("🦔", N_("Hedgehog")),
    "butterfly": ("🦋", N_("Butterfly")), "dolphin": ("🐬", N_("Dolphin")),
}  # fmt: skip
# A colour is its place here, and the class c0 to c7 of base.css.
COLOURS = (
    N_("Yellow"), N_("Red"), N_("Blue"), N_("Purple"), N_("Green"), N_("Pink"), N_("Lime"),
    N_("Grey"),
)  # fmt: skip
_PICTURES = [picture for picture, _ in FACES.values()]


@dataclass(frozen=True, slots=True)
class Look:
    face: str
    """An emoji."""
    colour: int


# No person can have these faces.
BOTS = {"easy": Look("🐣", 4), "medium": Look("🤖", 2), "expert": Look("👾", 3)}


def of(person: int, face: str = "", colour: int | None = None) -> Look:
    """What they have chosen. The rest follows from their id, so that neighbours differ."""
    picture = FACES[face][0] if face else _PICTURES[person % len(_PICTURES)]
    return Look(picture, person % (len(COLOURS) - 1) if colour is None else colour)  # never grey


def apart(wanted: Mapping[int, Look | None]) -> dict[int, Look]:
    """For one table: all keep their faces, and the first to want a colour has it. The others get
    colours that nobody wants, and those with no look of their own a face that nobody has."""
    own = [look for look in wanted.values() if look]
    own_faces, own_colours = {look.face for look in own}, {look.colour for look in own}
    faces = [face for face in _PICTURES if face not in own_faces]
    colours = [colour for colour in range(len(COLOURS)) if colour not in own_colours]
    given: dict[int, Look] = {}
    for key, look in wanted.items():
        if look is None or any(other.colour == look.colour for other in given.values()):
            look = look or Look(faces.pop(0) if faces else _PICTURES[0], 0)
            look = replace(look, colour=colours.pop(0)) if colours else look
        given[key] = look
    return given
