from tests.club.school import words


def test_the_podium_has_points_and_awards_go_to_others_too(club):
    club.play_night({"Anu": 5, "Bert": 30, "Cärol": 28, "Dan": 29})
    night = club.play_night(
        {"Anu": 10, "Bert": 30, "Cärol": 20, "Dan": 15},
        {"Anu": 27, "Bert": 20, "Cärol": 11, "Dan": 12},
    )
    assert "Bert 1 7 pts Anu 2 5 pts" in night.projector()
    awards = night.awards()
    assert "Best comeback Anu up 2 places" in awards
    assert "Most improved Anu 22 over their old best" in awards


def test_a_podium_shows_half_points_with_the_languages_decimal_sign(club):
    night = club.play_night({"Anu": 30, "Bert": 20, "Cärol": 20, "Dan": 10})
    assert "Anu 1 4 pts Bert Cärol 2 2.5 pts" in night.projector()
    night.act("show", showing="finale")
    assert "Bert Cärol 2 2,5 p" in words(night.host.get(f"{night.page}season/", language="et"))


def test_the_results_show_what_decided_between_equal_points(night):
    night.join(*"ABCDEF")
    night.start_round()
    one, other = map(sorted, night.seating())
    for name, score in zip(one + other, [30, 10, 5, 22, 20, 18], strict=True):
        night.take_turn(name, score)
    night.end_round()
    night.act("end_night")
    assert "200.0%" in night.host.read(f"{night.page}results/")
    header, first, second, *_ = night.host.csv(f"{night.page}results.csv")
    assert [row[-1] for row in (header, first, second)] == [
        "percent of the table’s average",
        "200",
        "110",
    ]


def test_the_season_on_the_projector_on_a_phone_and_on_certificates(club):
    club.play_night({"Anu": 30, "Bert": 20, "Cärol": 15, "Dan": 10})
    night = club.open_night()
    night.join("Dan")
    own = words(night.phones["Dan"].get(f"{night.page}own-season/"))
    assert own == "Your season · Dan Points · 1 night 1 Place 4. Personal best · Classic 10"
    assert words(night.phones["Anu"].get(f"{night.page}own-season/")) == ""
    assert night.phones["Dan"].get(f"{night.page}season/").status_code == 403
    for showing, shown in [("season", "1 Anu 4 2 Bert 3"), ("finale", "👑 Anu 1 4 pts")]:
        night.act("show", showing=showing)
        text = words(night.host.get(f"{night.page}season/"))
        assert text.startswith(shown) and "Dan" not in text
    sheets = words(club.host.get(f"{club.page}certificates/"))
    assert "Anu First place" in sheets and "Dan Thank you for playing" in sheets
