"""Prints a `Deal` in each site's layout, as its samples show it."""

import csv
import io
from datetime import timedelta
from xml.sax.saxutils import quoteattr

STREETS = ((1, "FLOP", 0, 3), (2, "TURN", 3, 4), (3, "RIVER", 4, 5))
POSTS = ("ante", "small", "big", "dead", "returning")


def money(deal, sign="$", form="{sign}{amount}"):
    def write(amount):
        if deal.tournament:
            return f"{amount // 100:,}"
        return form.format(sign=sign, amount=f"{amount / 100:,.2f}".removesuffix(".00"))

    return write


def in_seat_order(deal):
    return sorted(deal.seats, key=lambda seat: seat.number)


def play(deal, words, write, *, dealt, street, returned=None, all_in=""):
    """The posts, the lines in `dealt`, and the betting. `words` has a format for each verb, or None for no line."""

    def say(moves):
        for move in moves:
            amounts = {key: write(getattr(move, key)) for key in ("added", "total", "increase")}
            both = {"both": write(move.added + move.seat.dead), "dead": write(move.seat.dead)}
            both["with_dead"] = write(move.total + (0 if move.street else move.seat.dead))
            if words[move.verb]:
                yield move.seat.name + words[move.verb].format(**amounts, **both) + all_in * move.all_in
            if move is deal.moves[-1] and returned and deal.uncalled[1]:
                yield returned.format(name=deal.uncalled[0].name, amount=write(deal.uncalled[1]))

    yield from say(move for move in deal.moves if move.verb in POSTS)
    yield from dealt
    yield from say(move for move in deal.moves if move.street == 0 and move.verb not in POSTS)
    for number, name, start, end in STREETS:
        if len(deal.board) >= end:
            yield street(name, deal.board[:start], deal.board[start:end])
            yield from say(move for move in deal.moves if move.street == number)


def starred(name, old, new, gap=" "):
    return f"*** {name} *** " + gap.join(f"[{' '.join(cards)}]" for cards in (old, new) if cards)


def pot(deal):
    return sum(amount for _, amount in deal.payments)


STARS_WORDS = {
    "ante": ": posts the ante {added}",
    "small": ": posts small blind {added}",
    "big": ": posts big blind {added}",
    "dead": None,
    "returning": ": posts small & big blinds {both}",
    "fold": ": folds",
    "check": ": checks",
    "call": ": calls {added}",
    "bet": ": bets {added}",
    "raise": ": raises {increase} to {total}",
}


def like_stars(deal, heading, words, write, fees, returned="Uncalled bet ({amount}) returned to {name}"):
    yield heading
    size = 6 if max(seat.number for seat in deal.seats) <= 6 else 9
    yield f"Table 'Vega {deal.number % 4}' {size}-max Seat #{deal.button.number} is the button"
    for seat in in_seat_order(deal):
        yield f"Seat {seat.number}: {seat.name} ({write(seat.stack)} in chips)"
    dealt = ["*** HOLE CARDS ***", f"Dealt to {deal.hero.name} [{' '.join(deal.hero.cards)}]"]
    yield from play(deal, words, write, dealt=dealt, street=starred, returned=returned, all_in=" and is all-in")
    if deal.shown:
        yield "*** SHOW DOWN ***"
    yield from (f"{seat.name}: shows [{' '.join(seat.cards)}] (a pair of Tens)" for seat in deal.shown)
    yield from (f"{seat.name} collected {write(amount)} from pot" for seat, amount in deal.payments[::-1])
    yield "*** SUMMARY ***"
    yield f"Total pot {write(pot(deal) + deal.rake)} | {fees}"
    if deal.board:
        yield f"Board [{' '.join(deal.board)}]"
    for seat in in_seat_order(deal):
        result = "folded before Flop (didn't bet)" if seat.folded else f"collected ({write(deal.won(seat))})"
        yield f"Seat {seat.number}: {seat.name} {result}"


def pokerstars(deal):
    write = money(deal)
    game = "Omaha Pot Limit" if deal.omaha else "Hold'em No Limit"
    blinds = f"{write(deal.small_blind)}/{write(deal.big_blind)}"
    title = f"Tournament #77, $9+$1 USD {game} - Level IV ({blinds})" if deal.tournament else f" {game} ({blinds} USD)"
    times = f"{deal.time:%Y/%m/%d %H:%M:%S} CET [{deal.time - timedelta(hours=6):%Y/%m/%d %H:%M:%S} ET]"
    heading = f"PokerStars Hand #{deal.number}: {title} - {times}"
    return like_stars(deal, heading, STARS_WORDS, write, f"Rake {write(deal.rake)}")


def ggpoker(deal):
    write = money(deal)
    game = "Omaha Pot Limit" if deal.omaha else "Hold'em No Limit"
    blinds = f"({write(deal.small_blind)}/{write(deal.big_blind)})"
    title = f"Tournament #77, Omaha Lovers $10 {game} - Level4{blinds}" if deal.tournament else f"{game} {blinds}"
    words = STARS_WORDS | {"dead": ": posts missed blind {added}", "returning": STARS_WORDS["big"]}
    fees = f"Rake {write(deal.rake - deal.rake // 3)} | Jackpot {write(deal.rake // 3)} | Bingo {write(0)}"
    return like_stars(deal, f"Poker Hand #{deal.number}: {title} - {deal.time:%Y/%m/%d %H:%M:%S}", words, write, fees)


def coinpoker(deal):
    write = money(deal, "₮")
    stakes = f"{'PLO 4' if deal.omaha else 'NLH'} ({write(deal.small_blind)}/{write(deal.big_blind)})"
    heading = f"CoinPoker Hand #{deal.number}: {stakes} {deal.time:%Y/%m/%d %H:%M:%S} CEST"
    words = STARS_WORDS | {"dead": STARS_WORDS["small"], "returning": ": posts auto big blind {added}"}
    moves = iter(move for move in deal.moves if move.all_in)
    for line in like_stars(deal, heading, words, write, f"Rake {write(deal.rake)}", "{name}: RETURN {amount}"):
        if line.endswith(" and is all-in") and (move := next(moves)).verb not in POSTS:
            line = f"{move.seat.name}: ALLIN {write(move.added)}"
        yield line.removesuffix(" and is all-in")


PLAIN_WORDS = {verb: words and words.removeprefix(":") for verb, words in STARS_WORDS.items()}
PLAIN_WORDS["ante"] = " posts ante {added}"


def winamax(deal):
    write = money(deal, "€", "{amount}{sign}")
    kind = 'Tournament "Soirée" buyIn: 9€ + 1€ level: 4' if deal.tournament else "CashGame"
    game = "Omaha pot limit" if deal.omaha else "Holdem no limit"
    yield (
        f"Winamax Poker - {kind} - HandId: #{deal.number} - {game} ({write(deal.small_blind)}/{write(deal.big_blind)})"
        f" - {deal.time:%Y/%m/%d %H:%M:%S} UTC"
    )
    yield f"Table: 'Soirée(77)#004' 9-max (real money) Seat #{deal.button.number} is the button"
    yield from (f"Seat {seat.number}: {seat.name} ({write(seat.stack)})" for seat in in_seat_order(deal))
    yield "*** ANTE/BLINDS ***"
    words = PLAIN_WORDS | {
        "dead": " posts small blind {added} out of position",
        "returning": " posts big blind {added} out of position",
        "raise": " raises {increase} to {with_dead}",
    }
    dealt = [f"Dealt to {deal.hero.name} [{' '.join(deal.hero.cards)}]", "*** PRE-FLOP *** "]
    yield from play(deal, words, write, dealt=dealt, street=lambda *cards: starred(*cards, ""), all_in=" and is all-in")
    yield from (f"{seat.name} shows [{' '.join(seat.cards)}] (One pair : Tens)" for seat in deal.shown)
    for number, (seat, amount) in enumerate([*deal.payments, deal.uncalled]):
        if amount:
            yield f"{seat.name} collected {write(amount)} from {f'side pot {number}' if number else 'main pot'}"
    yield "*** SUMMARY ***"
    yield f"Total pot {write(pot(deal) + deal.uncalled[1])} | {f'Rake {write(deal.rake)}' if deal.rake else 'No rake'}"


def wpn(deal):
    write = money(deal)
    game = "Omaha(Pot Limit)" if deal.omaha else "Holdem(No Limit)"
    blinds, time = f"{write(deal.small_blind)}/{write(deal.big_blind)}", f"{deal.time:%Y/%m/%d %H:%M:%S} UTC"
    if deal.tournament:
        yield f"Game Hand #{deal.number} - Tournament #77 - {game} - Level 4 ({blinds})- {time}"
    else:
        yield f"Hand #{deal.number} - {game} - {blinds} - {time}"
    yield f"Fort Ansel 9-max Seat #{deal.button.number} is the button"
    yield from (f"Seat {seat.number}: {seat.name} ({write(seat.stack)})" for seat in in_seat_order(deal))
    yield f"Seat 10: Dozer ({write(deal.big_blind)}) is sitting out" if len(deal.seats) < 9 else "Dozer waits"
    words = PLAIN_WORDS | {
        "small": " posts the small blind {added}",
        "big": " posts the big blind {added}",
        "returning": " posts dead {both}",
        "raise": " raises {added} to {total}",
    }
    dealt = ["*** HOLE CARDS ***", f"Dealt to {deal.hero.name} [{' '.join(deal.hero.cards)}]"]
    returned = "Uncalled bet ({amount}) returned to {name}"
    yield from play(deal, words, write, dealt=dealt, street=starred, returned=returned, all_in=" and is all-in")
    yield from (f"{seat.name} shows [{' '.join(seat.cards)}] (a pair of Tens [Ts Th])" for seat in deal.shown)
    if deal.shown:
        yield from (f"{seat.name} collected {write(amount)} from main pot" for seat, amount in deal.payments)
    yield "*** SUMMARY ***"
    yield f"Total pot {write(pot(deal))} | Rake {write(deal.rake - deal.rake // 5)} | JP Fee {write(deal.rake // 5)}"
    for seat in in_seat_order(deal):
        result = f"did not show and won {write(deal.won(seat))}" if deal.won(seat) else "folded on the Flop"
        yield f"Seat {seat.number}: {seat.name} {result}"


def dealing(name, _, new):
    return f"** Dealing {name.title()} ** [ {', '.join(new)} ]"


def poker888(deal):
    def write(amount):
        return f"{amount / 100:,.2f} $".replace(",", " ").replace(".", ",").replace(",00", "")

    game = "Pot Limit Omaha" if deal.omaha else "No Limit Holdem"
    yield f"#Game No : {deal.number}"
    yield f"***** 888poker Hand History for Game {deal.number} *****"
    yield f"{write(deal.small_blind)}/{write(deal.big_blind)} Blinds {game} - *** {deal.time:%d %m %Y %H:%M:%S}"
    yield f"{'Tournament #77 9 $ + 1 $ - Table #3' if deal.tournament else 'Table Marlhaven'} 9 Max (Real Money)"
    yield f"Seat {deal.button.number} is the button"
    yield f"Total number of players : {len(deal.seats)}"
    yield from (f"Seat {seat.number}: {seat.name} ( {write(seat.stack)} )" for seat in in_seat_order(deal))
    words = {verb: words and words.replace("{added}", "[{added}]") for verb, words in PLAIN_WORDS.items()}
    words |= {"returning": " posts dead blind [{dead} + {added}]", "raise": " raises [{added}]"}
    dealt = ["** Dealing down cards **", f"Dealt to {deal.hero.name} [ {', '.join(deal.hero.cards)} ]"]
    yield from play(deal, words, write, dealt=dealt, street=dealing)
    yield "** Summary **"
    yield from (f"{seat.name} shows [ {', '.join(seat.cards)} ]" for seat in deal.shown)
    yield from (f"{seat.name} collected [ {write(amount)} ]" for seat, amount in deal.payments)


def partypoker(deal):
    write, signed = money(deal, ""), money(deal)
    game = "Omaha Hi Game Table (PL)" if deal.omaha else "Texas Holdem Game Table (NL)"
    title = f"Tourney {game} (MTT Tournament #77) (Buyin $9.0 + $1.0)" if deal.tournament else game
    yield f"***** Hand History For Game {deal.number} *****"
    yield f"{write(deal.small_blind)}/{write(deal.big_blind)} {title} - {deal.time:%a %b %d %H:%M:%S EDT %Y}"
    yield f"Table Table 7612093 (Real Money) -- Seat {deal.button.number} is the button"
    yield f"Total number of players : {len(deal.seats)}/9"
    yield from (f"Seat {seat.number}: {seat.name} ({signed(seat.stack)})" for seat in in_seat_order(deal))
    words = {verb: words and words.replace("{added}", "({added})") for verb, words in PLAIN_WORDS.items()}
    words |= {"returning": " posts big blind + dead ({both})", "raise": " raises {added} to {total}"}
    dealt = ["** Dealing down cards **", f"Dealt to {deal.hero.name} [ {', '.join(deal.hero.cards)} ]"]
    yield from play(deal, words, write, dealt=dealt, street=dealing)
    yield "** Summary **"
    yield f"Main Pot: {signed(pot(deal))}" + f" Rake: {signed(deal.rake)}" * (not deal.tournament)
    for seat in in_seat_order(deal):
        got, net = deal.won(seat, with_uncalled=True), deal.net(seat)
        result = f"net +{signed(net)}" if net >= 0 else f"lost {signed(-net)}"
        result = f"bet {signed(seat.put_in)}, collected {signed(got)}, " * bool(got) + result
        cards = f"[ {', '.join(seat.cards)} ] [ a pair of tens -- Ts,Th ]" if seat in deal.shown else ""
        yield f"{seat.name} balance {signed(seat.stack + net)}, {result if got or net else 'lost 0'}{cards}"


def ignition(deal):
    write = money(deal)
    places = ["Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 7))][: len(deal.seats) - 1]
    for seat, name in zip(deal.seats, [*(places if len(places) > 1 else ["Big Blind"]), "Dealer"], strict=True):
        seat.name = name + " [ME]" * (seat is deal.hero)
    game, limit = ("OMAHA", "Pot Limit") if deal.omaha else ("HOLDEM", "No Limit")
    title = f" TBL#361 {game} {limit}"
    if deal.tournament:
        title = f": {game} Tournament #77 TBL#1, {limit}- Level 4 ({write(deal.small_blind)}/{write(deal.big_blind)})"
    yield f"Ignition Hand #{deal.number}{title} - {deal.time:%Y-%m-%d %H:%M:%S}"
    yield from (f"Seat {seat.number}: {seat.name} ({write(seat.stack)} in chips)" for seat in in_seat_order(deal))
    verbs = ("Ante chip {added}", "Small Blind {added}", "Big blind {added}", None, "Posts dead chip {both}")
    verbs += ("Folds", "Checks", "Calls {added}", "Bets {added}", "Raises {added} to {total}")
    words = {verb: said and f" : {said} " for verb, said in zip(STARS_WORDS, verbs, strict=True)}
    dealt = ["*** HOLE CARDS ***", *(f"{s.name} : Card dealt to a spot [{' '.join(s.cards)}] " for s in deal.seats)]
    returned = "{name} : Return uncalled portion of bet {amount} "
    yield from play(deal, words, write, dealt=dealt, street=starred, returned=returned)
    yield from (f"{seat.name} : Hand result {write(amount)} " for seat, amount in deal.payments[::-1])
    yield "*** SUMMARY ***"
    yield f"Total Pot({write(pot(deal) + deal.rake)})"


def ipoker(deal):
    def cards(held):
        return " ".join(card[1].upper() + card[0].replace("T", "10") for card in held)

    write = money(deal, "€")
    stakes = "" if deal.tournament else f" {write(deal.small_blind)}/{write(deal.big_blind)}"
    yield f'<session sessioncode="5"><general><mode>real</mode><nickname>{deal.hero.name}</nickname>'
    yield f"<gametype>{'Omaha PL' if deal.omaha else 'Holdem NL'}{stakes}</gametype>"
    yield "<tournamentcode>77</tournamentcode><buyin>€9+€1</buyin>" * deal.tournament + "</general>"
    yield f'<game gamecode="{deal.number}"><general><startdate>{deal.time:%d.%m.%Y %H:%M:%S}</startdate><players>'
    for seat in in_seat_order(deal):
        yield (
            f'<player seat="{seat.number}" name={quoteattr(seat.name)} chips="{write(seat.stack)}" '
            f'dealer="{int(seat is deal.button)}" win="{write(deal.won(seat))}" bet="{write(seat.put_in)}"/>'
        )
    yield '</players></general><round no="1">'
    for seat in deal.seats:
        held = cards(seat.cards) if seat is deal.hero or seat in deal.shown else "X X"
        yield f'<cards player={quoteattr(seat.name)} type="Pocket">{held}</cards>'
    types = dict(zip(STARS_WORDS, (15, 1, 2, None, 2, 0, 4, 3, 5, 23), strict=True))
    for street, name, start, end in ((0, "", 0, 0), *STREETS):
        if street and len(deal.board) >= end:
            yield f'</round><round no="{street + 1}">'
            yield f'<cards type="{name.title()}">{cards(deal.board[start:end])}</cards>'
        for number, move in reversed(list(enumerate(deal.moves, 1))):
            amount = {"raise": move.total, "returning": move.added + move.seat.dead}.get(move.verb, move.added)
            if move.street == street and move.verb != "dead":
                kind = 7 if move.all_in and move.verb == "call" else types[move.verb]
                yield f'<action no="{number}" player={quoteattr(move.seat.name)} type="{kind}" sum="{write(amount)}"/>'
    yield "</round></game></session>"


def pokernow(deal):
    def cards(held):
        return ", ".join(card[0].replace("T", "10") + "♣♦♥♠"["cdhs".index(card[1])] for card in held)

    def write(amount):
        return f"{amount / 100:.2f}"

    for seat in deal.seats:
        seat.name = f'"{seat.name} @ id{seat.number}"'
    game = "Pot Limit Omaha Hi" if deal.omaha else "No Limit Texas Hold'em"
    verbs = ("posts an ante of {added}", "posts a small blind of {added}", "posts a big blind of {added}")
    verbs += ("posts a missing small blind of {added}", "posts a missed big blind of {added}")
    verbs += ("folds", "checks", "calls {total}", "bets {total}", "raises to {total}")
    entries = [
        f"-- starting hand #1 (id: {deal.number})  ({game}) (dealer: {deal.button.name}) --",
        "Player stacks: " + " | ".join(f"#{s.number} {s.name} ({write(s.stack)})" for s in in_seat_order(deal)),
        f"Your hand is {cards(deal.hero.cards)}",
        *play(
            deal,
            {verb: f" {said}" for verb, said in zip(STARS_WORDS, verbs, strict=True)},
            write,
            dealt=[],
            street=lambda name, old, new: f"{name.title()}: {cards(old)} [{cards(new)}]",
            returned="Uncalled bet of {amount} returned to {name}",
            all_in=" and go all in",
        ),
        *(f"{seat.name} shows a {cards(seat.cards)}." for seat in deal.shown),
        *(f"{seat.name} collected {write(amount)} from pot" for seat, amount in deal.payments),
        "-- ending hand #1 --",
    ]
    rows = [(entry, f"{deal.time:%Y-%m-%dT%H:%M:%S}.000Z", 1000 + order) for order, entry in enumerate(entries)]
    csv.writer(log := io.StringIO(), lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    yield log.getvalue()


WRITERS = {
    "PokerStars": pokerstars,
    "GGPoker": ggpoker,
    "Winamax": winamax,
    "888poker": poker888,
    "partypoker": partypoker,
    "WPN": wpn,
    "iPoker": ipoker,
    "Ignition": ignition,
    "CoinPoker": coinpoker,
    "PokerNow": pokernow,
}


def written(site, deal):
    return "\n".join(WRITERS[site](deal)) + "\n\n\n"
