import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.club.spreadsheet import undefused, write_csv

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
awkward_text = st.text("a1=+-@|%\\,;'\" \t\r\n", max_size=8)


def opened(data, separator):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize(
    ("decimal_comma", "expected"),
    [
        (False, "\ufeffname,points,change,best\r\nTõnu,7.5,-2,\r\nJüri,4,-0.00001,250\r\n"),
        (True, "\ufeffname;points;change;best\r\nTõnu;7,5;-2;\r\nJüri;4;-0,00001;250\r\n"),
    ],
)
def test_each_excel_gets_its_own_separators(decimal_comma, expected):
    rows = iter([["Tõnu", 7.5, -2, None], ["Jüri", 4.0, -1e-5, 250]])
    data = write_csv(["name", "points", "change", "best"], rows, decimal_comma=decimal_comma)
    assert data == expected.encode()


@pytest.mark.parametrize("name", ["Mari-Liis", "O'Neill", "Tamm, Mari", 'Jüri "Äss"'])
def test_ordinary_names_are_left_alone(name):
    assert opened(write_csv(["name"], [[name]], decimal_comma=False), ",")[1] == [name]


@seeded
@given(awkward_text, awkward_text, st.booleans(), st.sampled_from(",;"))
@example("=1+1", "a;=1+1", False, ";")
@example("@SUM(A1)", "a,=1+1", True, ",")
@example("a", 'a;"=1+1', False, ";")
def test_no_cell_is_a_formula_in_either_excel(first, second, decimal_comma, separator):
    data = write_csv(["a", "b", "c"], [["x" + first, second, 1.5]], decimal_comma=decimal_comma)
    alone = write_csv([first], [[second]], decimal_comma=decimal_comma)
    for row in opened(data, separator) + opened(alone, separator):
        for cell in row:
            is_number = cell[1:] and not cell.removeprefix("-").strip("1,")
            assert is_number or not cell.lstrip().startswith(("=", "+", "-", "@"))


@seeded
@given(awkward_text)
@example("'=1")
@example("=a|b\\|c")
def test_defusing_can_be_undone(text):
    [_, [cell, _]] = opened(write_csv(["a", "b"], [[text, 1]], decimal_comma=False), ",")
    assert undefused(cell) == text
