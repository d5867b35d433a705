"""Closes a replay: who was dealt in, and whether the money adds up."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from xlpoker.cards.game import GAMES
from xlpoker.histories.model import CHIPS, POSTS, RIVER, Hand, HandError, Kind, Player, Reason, cut_short
from xlpoker.histories.notation import amount_text
from xlpoker.histories.pots import pots_after_fees, worth
from xlpoker.histories.replay import Replay, clockwise

HIGHEST_RAKE = 0.1
"""The largest share of a pot that is believed to be fees, where the site prints none."""


def balance(
    replay: Replay, fees: Sequence[int] | None, in_winnings: bool = False, on_gap: Callable[[], None] = lambda: None
) -> None:
    """Accept the hand if what went in equals what was collected plus the fees.

    `fees` is what they can be by the site's text, or None where it prints none. Arithmetic decides whether an
    uncalled bet is inside the winnings, and `in_winnings` where both would do. `on_gap` may find unmarked cash-outs.
    """
    hand = replay.hand
    unpaid = not (hand.collections or replay.cashed_out)
    if unpaid and sum(not player.folded for player in hand.players) != 1:
        raise cut_short()
    _seat_those_dealt_in(replay)
    _check_cards(replay)
    bettor, excess, ante_excess = _return_uncalled_bet(replay)
    pot, collected = hand.pot, sum([amount for _, amount in hand.collections])
    if pot and unpaid:  # A lone big blind can walk for nothing.
        raise cut_short()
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
        on_gap()
        if not _collect_for_the_site(replay):
            paid = f" and {amount_text(hand.fees)} paid in fees" if hand.fees > 0 else ""
            sums = f"its pot is {amount_text(pot)}, but {amount_text(collected)} is collected{paid}"
            raise HandError(Reason.UNBALANCED, f"The hand doesn't balance: {sums}.")
    for player, amount in hand.collections:
        player.collected += amount
        player.won += 0 if player in replay.cashed_out else amount
    _check_winners(hand)


def _seat_those_dealt_in(replay: Replay) -> None:
    """They are those who put in chips or acted. The blinds stand in for what the hand's first lines leave out."""
    hand = replay.hand
    seated, dealt = hand.players, {action.player for action in hand.actions}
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
    hand, hero, game = replay.hand, replay.hero, replay.hand.game
    if hero in replay.dealt_to and (count := len(hero.cards)) not in (0, game.hole):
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
    players, antes = replay.hand.players, replay.antes
    stakes = [player.put_in - player.dead for player in players]
    *_, called, highest = sorted(stakes)
    bets = [stake - antes.get(player, 0) for stake, player in zip(stakes, players, strict=True)] if antes else stakes
    for player in players:
        player.folded = player.folded or (bets[player.index] < max(bets) and player.put_in < player.stack)
    bettor = players[stakes.index(highest)]
    bettor.put_in -= highest - called
    if bettor.folded and all(player.folded for player in players):
        raise HandError(Reason.UNBALANCED, "Every player folds in the hand.")
    return bettor, highest - called, max(0, antes.get(bettor, 0) - called)


def _take_back(hand: Hand, bettor: Player, amount: int) -> bool:
    """Take an uncalled bet out of the collections, if they can hold it."""
    holding = [paid for player, paid in hand.collections if player is bettor and paid >= amount] if amount else []
    if holding:
        place, left = hand.collections.index((bettor, min(holding))), min(holding) - amount
        hand.collections[place : place + 1] = [(bettor, left)] if left else []
    return bool(holding) or not amount


def _collect_for_the_site(replay: Replay) -> bool:
    """Whether the hand balances once those who cashed out are given what their cards won."""
    hand, pots = replay.hand, pots_after_fees(replay.hand)
    for player in replay.cashed_out:
        if player.folded or (won := worth(hand, player, RIVER, pots)) is None:
            return False
        replay.collect(player, round(won))
    # The text doesn't say which pot paid the fees, or who got an odd cent.
    slack = len(hand.players) + hand.fees * (len(pots) > 1)
    return bool(replay.cashed_out) and abs(hand.pot - hand.fees - sum(paid for _, paid in hand.collections)) <= slack


def _check_winners(hand: Hand) -> None:
    """A player wins no more from another than he put in himself, and somebody must win the last side pot."""
    paid, staying = [player for player, _ in hand.collections], [player for player in hand.players if not player.folded]
    if paid == staying and len(paid) == 1:
        return
    deepest = max(player.stake for player in staying)
    short = [player for player in paid if player.folded or player.stake < deepest]
    for player in short:
        most = hand.house_money + sum(other.dead + min(other.stake, player.stake) for other in hand.players)
        if player.folded or player.collected + min(0, hand.fees) > most:
            raise HandError(Reason.UNBALANCED, f"The hand pays {player.name} from a pot that they can't win.")
    if paid and short == paid:
        raise HandError(Reason.UNBALANCED, "Nobody collects the hand's last side pot.")
