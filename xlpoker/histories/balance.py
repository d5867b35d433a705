"""Closes a replay: who was dealt in, whose history it is, and whether the money adds up."""

from collections.abc import Sequence
from itertools import takewhile
from operator import attrgetter, itemgetter

from xlpoker.cards.game import GAMES
from xlpoker.histories.model import CHIPS, POSTS, RIVER, Hand, HandError, Kind, Player, Reason
from xlpoker.histories.notation import amount_text
from xlpoker.histories.pots import all_in_street, payments_by_pot, pots_after_fees, pots_before_fees, worth
from xlpoker.histories.replay import Replay, clockwise

HIGHEST_RAKE = 0.1
"""The largest share of a pot that is believed to be fees, where the site prints none."""
LOWEST_CASH_OUT = 0.9
"""The smallest share of a hand's worth that is believed to be a cash-out, where the site doesn't mark one."""
_PUT_IN, _ACTOR, _AMOUNT = attrgetter("put_in"), attrgetter("player"), itemgetter(1)


def balance(
    replay: Replay,
    fees: Sequence[int] | None,
    *,
    in_winnings: bool = False,
    splash: int = 0,
    unmarked_cash_outs: bool = False,
) -> Replay:
    """Accept the hand if what went in equals what was collected plus the fees.

    `fees` is what they can be by the site's text, or None where it prints none. Arithmetic decides whether an
    uncalled bet is inside the winnings, and `in_winnings` where both would do. `splash` is house money that the site
    leaves out of its collections.
    """
    hand = replay.hand
    unpaid = not (hand.collections or replay.cashed_out)
    if unpaid and sum(not player.folded for player in hand.players) != 1:
        raise cut_short()
    _seat_those_dealt_in(replay)
    _check_cards(replay)
    bettor, excess, ante_excess = _return_uncalled_bet(replay)
    pot = sum(map(_PUT_IN, hand.players)) + hand.house_money
    if pot and unpaid:  # A lone big blind can walk for nothing.
        raise cut_short()
    collected = sum(map(_AMOUNT, hand.collections))
    if fees is None:
        fees = (0,) if hand.currency == CHIPS else range(int(pot * HIGHEST_RAKE) + 2)
    if bettor in replay.cashed_out:
        excess = ante_excess = 0
    # The loser of an all-in may be seen to collect his own chips.
    in_winnings = in_winnings or ((bettor, excess) in hand.collections and len(hand.collections) > 1)
    for inside in (excess, 0) if in_winnings else (0, excess, ante_excess):
        if pot - collected + inside in fees and _take_back(hand, bettor, inside):
            hand.fees = pot - collected + inside
            break
    else:
        hand.fees = fees[0]
        _take_back(hand, bettor, excess if in_winnings else 0)
        if unmarked_cash_outs:
            _find_cash_outs(replay, splash)
        if not _withhold(replay, pot - hand.fees - sum(map(_AMOUNT, hand.collections))):
            paid = f" and {amount_text(hand.fees)} paid in fees" if hand.fees > 0 else ""
            raise HandError(
                Reason.UNBALANCED,
                f"The hand doesn't balance: its pot is {amount_text(pot)}, "
                f"but {amount_text(collected)} is collected{paid}.",
            )
    _pay(replay, splash)
    return replay


def cut_short() -> HandError:
    return HandError(Reason.CUT_SHORT, "The hand is cut short: it ends before its result.")


def _seat_those_dealt_in(replay: Replay) -> None:
    """They are those who put in chips or acted. The blinds stand in for what the hand's first lines leave out."""
    hand = replay.hand
    seated, dealt = hand.players, set(map(_ACTOR, hand.actions))
    if len(dealt) < 2:
        raise HandError(Reason.UNREADABLE, "The hand has no actions by two players.")
    if len(dealt) < len(seated) or replay.button is None:
        first = seated[next((action for action in hand.actions if action.total), hand.actions[0]).player]
        heads_up = len(dealt) == 2
        button = replay.button if replay.button is not None else first.seat - (not heads_up)
        hand.players = clockwise([seated[index] for index in dealt], button)
        hand.actions = [action._replace(player=seated[action.player].index) for action in hand.actions]
    if len(replay.antes) == 1:  # One player pays for the table.
        player, ante = replay.antes.popitem()
        player.dead += ante
    if not hand.big_blind:
        posts = {action.kind: action.amount for action in hand.actions[::-1] if action.kind in POSTS}
        hand.small_blind = posts.get(Kind.SMALL_BLIND, 0)
        hand.big_blind = posts.get(Kind.BIG_BLIND) or hand.small_blind or posts.get(Kind.ANTE, 0)
        if any(action.all_in and action.kind is Kind.BIG_BLIND for action in hand.actions):  # It may be short.
            limps = (a.total for a in takewhile(lambda a: a.kind is not Kind.RAISE, hand.actions) if not a.street)
            hand.big_blind = max(hand.big_blind, 2 * hand.small_blind, *limps)
        if not hand.big_blind:
            raise HandError(Reason.UNREADABLE, "The hand has no blinds or antes.")


def _check_cards(replay: Replay) -> None:
    hand = replay.hand
    game = hand.game
    if replay.dealt_to and (count := len(replay.dealt_to[0].cards)) not in (0, game.hole):
        # Some sites call every Omaha just that.
        rules = (count, True, game.has_low)
        sized = [other for other in GAMES.values() if (other.hole, other.exactly_two_play, other.has_low) == rules]
        if not (game.exactly_two_play and sized):
            raise HandError(Reason.UNKNOWN_GAME, f"The hand deals {count} cards, but {game.title} has {game.hole}.")
        hand.game = game = sized[0]
    cards = list(hand.board if len(hand.boards) == 1 else {card for board in hand.boards for card in board})
    for player in hand.players:
        if player.cards:
            player.cards *= len(player.cards) == game.hole  # One card shown is not a known hand.
            cards += player.cards
    repeated = len(hand.boards) > 1 and any(len(set(board)) < len(board) for board in hand.boards)
    if repeated or len(set(cards)) < len(cards) or (cards and min(cards) < game.deck.lowest_card):
        raise HandError(Reason.UNREADABLE, "The hand has a card twice, or one that isn't in the deck.")


def _return_uncalled_bet(replay: Replay) -> tuple[Player, int, int]:
    """Its owner, its amount, and how much of that is an ante which nobody could match.

    Also folds a player who left without calling, which some sites don't print.
    """
    players = replay.hand.players
    stakes = [player.put_in - player.dead for player in players]
    *_, called, highest = sorted(stakes)
    antes = replay.antes
    bets = [stake - antes.get(player, 0) for stake, player in zip(stakes, players, strict=True)] if antes else stakes
    to_match = max(bets)
    anyone_stays = False
    for player in players:
        if not player.folded:
            player.folded = bets[player.index] < to_match and player.put_in < player.stack
            anyone_stays |= not player.folded
    if not anyone_stays:
        raise HandError(Reason.UNBALANCED, "Every player folds in the hand.")
    bettor = players[stakes.index(highest)]
    bettor.put_in -= highest - called
    return bettor, highest - called, max(0, antes.get(bettor, 0) - called)


def _take_back(hand: Hand, bettor: Player, amount: int) -> bool:
    """Take an uncalled bet out of the collections, if they can hold it."""
    if not amount:
        return True
    holding = [payment for payment in hand.collections if payment[0] is bettor and payment[1] >= amount]
    if holding:
        payment = min(holding, key=lambda payment: payment[1])
        place = hand.collections.index(payment)
        hand.collections[place : place + 1] = [(bettor, payment[1] - amount)] if payment[1] > amount else []
    return bool(holding)


def _find_cash_outs(replay: Replay, splash: int) -> None:
    """A collection of a little less than the hand was worth at the all-in is a cash-out."""
    hand = replay.hand
    if (street := all_in_street(hand)) is None or street == RIVER:
        return
    pots = pots_after_fees(hand)
    for player in pots[0].players:
        amount = sum(paid for payee, paid in hand.collections if payee is player)
        fair = worth(hand, player, street, pots) or 0
        if amount and LOWEST_CASH_OUT * fair - 1 <= amount <= fair + splash + 1:
            hand.collections = [payment for payment in hand.collections if payment[0] is not player]
            replay.cash_out(player, amount)


def _withhold(replay: Replay, uncollected: int) -> bool:
    """Whether what nobody collects is what those who cashed out won by their cards."""
    hand, pots = replay.hand, pots_after_fees(replay.hand)
    for player in replay.cashed_out:
        if player.folded or (won := worth(hand, player, RIVER, pots)) is None:
            return False
        player.collected = round(won)
    # The text doesn't say which pot paid the fees, or who got an odd cent.
    slack = len(hand.players) + hand.fees * (len(pots) > 1)
    return bool(replay.cashed_out) and abs(uncollected - sum(p.collected for p in replay.cashed_out)) <= slack


def _pay(replay: Replay, splash: int) -> None:
    hand = replay.hand
    if splash and hand.collections:
        _add_splash(hand, splash)
    hand.house_money += splash
    for player, amount in hand.collections:
        player.collected += amount
        player.won += amount
    for player, amount in replay.outside_pot:
        player.won += amount
    _check_winners(hand, [player for player, _ in hand.collections] + replay.cashed_out)


def _check_winners(hand: Hand, paid: list[Player]) -> None:
    """A player wins no more from another than he put in himself, and somebody must win the last side pot."""
    staying = [player for player in hand.players if not player.folded]
    if paid == staying and len(paid) == 1:
        return
    deepest = max(map(_stake, staying))
    short = [player for player in paid if player not in staying or _stake(player) < deepest]
    for player in short:
        most = hand.house_money + sum(other.dead + min(_stake(other), _stake(player)) for other in hand.players)
        if player not in staying or player.collected + min(0, hand.fees) > most:
            raise HandError(Reason.UNBALANCED, f"The hand pays {player.name} from a pot that they can't win.")
    if paid and short == paid:
        raise HandError(Reason.UNBALANCED, "Nobody collects the hand's last side pot.")


def _stake(player: Player) -> int:
    return player.put_in - player.dead


def _add_splash(hand: Hand, splash: int) -> None:
    """The main pot's winners share it as they share that pot."""
    pots = pots_before_fees(hand)
    groups = [hand.collections] if len(pots) == 1 else payments_by_pot(hand, pots)
    if not groups:
        raise HandError(Reason.UNBALANCED, "The hand doesn't show who won the main pot, and the house money with it.")
    left = sum(amount for _, amount in groups[0])
    for player, amount in list(groups[0]):
        share = round(splash * amount / left)
        hand.collections[hand.collections.index((player, amount))] = (player, amount + share)
        splash, left = splash - share, left - amount


def name_hero(replay: Replay, name: str) -> Hand:
    """The hero is the one player whose cards are dealt in view, or else the one with that name."""
    hand = replay.hand
    hero = replay.dealt_to[0] if len(replay.dealt_to) == 1 else replay.by_name.get(name)
    if hero is None or hero not in hand.players:
        raise HandError(Reason.NO_PLAYER, "The hand doesn't show which player you are, or you were not dealt in.")
    hand.hero = hero.index
    if replay.unclaimed_cards and not hero.cards:
        replay.hole_cards(hero, replay.unclaimed_cards)
        _check_cards(replay)
    for player, _ in replay.outside_pot:
        if player is hero:
            hand.note = "The result includes a cash-out or side bet, as the site states it."
    for player, news in replay.tournament_news:
        if player is hero and (known := hand.tournament):
            sums = {key: getattr(known, key) + news[key] for key in ("bounties", "rebuys") if key in news}
            hand.tournament = known._replace(**news | sums)
    return hand
