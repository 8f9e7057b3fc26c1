import re
from functools import cache

import pytest
from babel import Locale

from games.club.nights import nicknames
from games.common import NN_, Refused, translate
from games.common.language import error_json, translations
from games.common.names import clean_name
from tests.support.messages import TRANSLATED, catalog
from tools.messages import forms, messages_in_code

PLACEHOLDER = re.compile(r"%\((\w+)\)s")

each_language = pytest.mark.parametrize("language", TRANSLATED)
in_code = cache(messages_in_code)


def messages(language):
    return [message for message in catalog(language) if message.id]


def test_there_are_four_languages():
    assert {"et", "ru", "uk"} <= set(TRANSLATED)


@each_language
def test_it_lists_exactly_the_messages_in_the_code(language):
    listed, used = ({m.id for m in some if m.id} for some in (catalog(language), in_code()))
    assert listed == used, "run: make messages"


@each_language
def test_every_message_is_translated(language):
    assert [m.id for m in messages(language) if m.fuzzy or not all(forms(m.string))] == []


@each_language
def test_every_form_keeps_every_placeholder(language):
    """Also the first, which in Russian and Ukrainian serves 21 and 31 too."""
    assert list(catalog(language).check()) == []
    wrong = [
        form
        for message in messages(language)
        for form in filter(None, forms(message.id) + forms(message.string))
        if set(PLACEHOLDER.findall(form)) != set(PLACEHOLDER.findall(forms(message.id)[-1]))
        or "%" in PLACEHOLDER.sub("", form).replace("%%", "")
    ]
    assert wrong == []


def test_a_number_before_a_counted_word_has_plural_forms():
    counted = "points|times|turns|rolls|days|ways|games|players|rounds|rows|cards|dice|lessons"
    single = [m.id for m in in_code() if not m.pluralizable]
    fixed = [text for text in single if re.search(rf"(?<!name)\)s ({counted})\b", text)]
    may_be_a_fraction = "lost only %(points)s points"
    assert [text for text in fixed if not text.startswith(may_be_a_fraction)] == []
    assert [m.id for m in in_code() if m.pluralizable and "%(num)s" not in m.id[0]] == []


@each_language
def test_the_plural_rule_is_the_languages_own(language):
    rule, ours = Locale.parse(language).plural_form, translations(language).plural
    pairs = {(rule(number), ours(number)) for number in range(200)}
    assert len(pairs) == len(dict(pairs)) == catalog(language).num_plurals


def test_the_number_chooses_the_form():
    days = NN_("%(num)s day", "%(num)s days")

    def said(language):
        return ", ".join(translate(language, days, num=number) for number in (1, 2, 11, 21))

    assert said("en") == "1 day, 2 days, 11 days, 21 days"
    assert said("et") == "1 päev, 2 päeva, 11 päeva, 21 päeva"
    assert said("ru") == "1 день, 2 дня, 11 дней, 21 день"
    assert said("uk") == "1 день, 2 дні, 11 днів, 21 день"
    refusal = Refused("illegal", days, num=24)
    assert (str(refusal), error_json("ru", refusal)["message"]) == ("24 days", "24 дня")


@each_language
def test_nicknames_are_many_and_fit(language):
    names = nicknames.in_language(language)
    assert len(set(names)) == 144
    assert [clean_name(name) for name in names] == names


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_a_nicknames_adjective_agrees_with_its_animal(language):
    for name in nicknames.in_language(language):
        adjective, animal = name.split()
        is_feminine = animal.endswith(("а", "я")) or animal in ("Рысь", "Рись")
        assert adjective.endswith(("а", "я") if is_feminine else "й"), name
