"""The rules a second time, sharing nothing with the engine: a roll is a sorted string of digits."""

import re

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def plain(rules, dice):
    """What each box pays on an empty card, in the card's order."""
    text, total = "".join(sorted(map(str, dice))), sum(dice)
    faces = re.sub(r"(.)\1+", r"\1", text)
    pairs, three, four, five = (re.findall(rf"(.)\1{{{more},}}", text) for more in (1, 2, 3, 4))
    house = len(pairs) == 2 and bool(three)
    upper = {box: sum(die for die in dice if die == n + 1) for n, box in enumerate(UPPER)}
    if rules == "yatzy":
        lower = {
            "one_pair": 2 * int(pairs[-1]) if pairs else 0,
            "two_pairs": 2 * int(pairs[0]) + 2 * int(pairs[1]) if len(pairs) == 2 else 0,
            "three_of_a_kind": 3 * int(three[0]) if three else 0,
            "four_of_a_kind": 4 * int(four[0]) if four else 0,
            "full_house": total if house else 0,
            "small_straight": 15 if text == "12345" else 0,
            "large_straight": 20 if text == "23456" else 0,
        }
    else:
        lower = {
            "three_of_a_kind": total if three else 0,
            "four_of_a_kind": total if four else 0,
            "full_house": 25 if house else 0,
            "small_straight": 30 if re.search("1234|2345|3456", faces) else 0,
            "large_straight": 40 if text in ("12345", "23456") else 0,
        }
    return {**upper, **lower, "yahtzee": 50 if five else 0, "chance": total}


def boxes(rules):
    return list(plain(rules, (1, 1, 1, 1, 1)))


def allowed(rules, card, dice):
    free = {box: points for box, points in plain(rules, dice).items() if box not in card}
    if min(dice) != max(dice) or "yahtzee" not in card or not free or rules == "yatzy":
        return free
    if rules == "classic":
        return free | {"yahtzee": 0} if card["yahtzee"] == 50 else free
    if UPPER[dice[0] - 1] in free:
        return {UPPER[dice[0] - 1]: sum(dice)}
    fixed = {"full_house": 25, "small_straight": 30, "large_straight": 40}
    lower = {box: fixed.get(box, sum(dice)) for box in free if box not in UPPER}
    return lower or dict.fromkeys(free, 0)


def extra(rules, card, dice):
    return 100 if rules != "yatzy" and card.get("yahtzee") == 50 and min(dice) == max(dice) else 0


def upper_bonus(rules, card):
    reached = sum(card.get(box, 0) for box in UPPER) > 62
    return reached * (50 if rules == "yatzy" else 35)
