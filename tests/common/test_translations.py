import re

import pytest
from babel.messages.pofile import read_po

from tools.messages import FOLDER, messages_in_code

PLACEHOLDER = re.compile(r"%\((\w+)\)s")


@pytest.fixture(params=sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def catalog(request):
    with request.param.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_it_lists_exactly_the_messages_in_the_code(catalog):
    listed, used = ({m.id for m in messages if m.id} for messages in (catalog, messages_in_code()))
    assert listed == used, "run: make messages"


def test_every_message_is_translated(catalog):
    assert [m.id for m in catalog if m.fuzzy or not all(forms(m.string))] == []


def test_translations_keep_their_placeholders(catalog):
    assert list(catalog.check()) == []
    for message in filter(lambda message: message.id, catalog):
        source, translated = forms(message.id)[-1], forms(message.string)[-1]
        assert set(PLACEHOLDER.findall(source)) == set(PLACEHOLDER.findall(translated))
