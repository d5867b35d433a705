import pytest

from xlpoker import PokerError
from xlpoker.cards.deck import card_text
from xlpoker.cards.game import GAMES
from xlpoker.cards.spot import exact_hand, hero_and_villains, read_spot


def test_a_range_loses_blocked_combinations_and_is_rescaled():
    _, villain = read_spot(["AhKh", "AA:0.5,KK:0.25"], "Ks9h4h", "2c").players
    assert sorted(villain[villain > 0]) == [0.5, 1, 1, 1]


def test_a_range_cut_to_one_combination_blocks_the_others():
    spot = read_spot(["AKs,2d2c", "AA"], dead="AsAh")
    assert [card_text(exact_hand(weights)) for weights in spot.players] == ["2d2c", "AdAc"]


def test_omaha_hands_are_four_cards_however_spaced():
    players = read_spot(["As Ah, Ks Kh", "[J♦T♦9♣8♣]"], game=GAMES["omaha"]).players
    assert [card_text(hand) for hand in players] == ["KhKsAhAs", "8c9cTdJd"]


@pytest.mark.parametrize(
    ("players", "others", "code", "part"),
    [
        (["AhKh", "AhQd"], {}, "#VALUE!", "Ah is in both hero and villain"),
        (["AhKh", "QQ"], {"board": "Kh9h4c"}, "#VALUE!", "Kh is in both hero and board"),
        (["AA", "QQ"], {"board": "Kh9h4c", "dead": "4c"}, "#VALUE!", "4c is in both board and dead"),
        (["AA", "QQ"], {"board": "Kh9h"}, "#VALUE!", "0, 3, 4 or 5 cards, not 2"),
        (["AA", "QQ"], {"board": "Kh9h4c3c2c5d"}, "#VALUE!", "not 6"),
        (["AA", "QQ"], {"board": "Kh9h4c", "game": GAMES["shortdeck"]}, "#VALUE!", "board has 4c"),
        (["random"] * 11, {}, "#NUM!", "villains has 10 opponents, but the most is 9"),
        (["AhAd", "KK", "AA"], {"dead": "As"}, "#N/A", 'villain 2 is "AA", but other cards block'),
        (["AA", "AA"], {"dead": "AsAh"}, "#N/A", 'villain is "AA"'),
        (["AA", "KK:0"], {}, "#N/A", "an empty range"),
        (["AsAhKsKh", "QQ+"], {"game": GAMES["omaha"]}, "#VALUE!", "in Omaha has 4 cards"),
        (["AsAhKsKh", "QsQhJs"], {"game": GAMES["omaha"]}, "#VALUE!", "4 cards, not 3"),
        (["AsAhKsKh", "QsQhJsJs"], {"game": GAMES["omaha"]}, "#VALUE!", "Js twice"),
        (["AsAhKsKh", "QsQhJsKh"], {"game": GAMES["omaha"]}, "#VALUE!", "Kh is in both"),
        (["random"] * 10, {"game": GAMES["omaha"], "dead": "2c2d2h2s3c3d3h3s"}, "#NUM!", "room for only 7"),
    ],
)
def test_refusals(players, others, code, part):
    with pytest.raises(PokerError, match=part) as error:
        read_spot(players, names=hero_and_villains(range(1, len(players))), **others)
    assert error.value.code == code
