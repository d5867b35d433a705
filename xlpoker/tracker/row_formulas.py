"""The formulas that a log shows in its rows: a session's profit, and a hand's verdict. [field] is a cell of the row.

They are there to be seen. A row without them counts the same, since the workings then work them out.
"""

import re
from collections.abc import Mapping

from xlpoker.formulas.plain import expand
from xlpoker.tracker.fields import BUYS, HANDS, OUTCOMES, SESSIONS, Log
from xlpoker.tracker.row_measures import FROM_PARTS, first_of, in_block

_PROFIT = f'IF(COUNT([buy_in],[cash_out])=2,{FROM_PARTS},"")'


def _is_from(field: str, low: float, high: float) -> str:
    return f"AND(ISNUMBER([{field}]),[{field}]>={low},[{field}]<={high})"


def _cards_in(field: str) -> str:
    return f'LEN(SUBSTITUTE(SUBSTITUTE(SUBSTITUTE([{field}]," ",""),",",""),"10","T"))/2'


def _hands(edition: str) -> dict[str, str]:
    typed = _cards_in("cards")
    is_omaha = f'OR([game]="Omaha",[game]="Hi-lo",AND([game]="",{typed}>=4))'
    deck = 'IF([game]="Short deck",36,52)'
    unseen = f'{deck}-[held]-IF([buys]="River",4,3)'
    chance = f'IF([buys]="{BUYS[1]}",POKER_EQUITY([outs],2,3,[held],0,{deck}),[outs]/({unseen}))'
    buys_cards = "OR(" + ",".join(f'[buys]="{each}"' for each in BUYS) + ")"
    from_outs = f'IF(AND({_is_from("outs", 0, 46)},{buys_cards}),IF([outs]>{unseen},"",{chance}),"")'
    game = (
        'IF([game]="Short deck","shortdeck",IF([game]="Hi-lo",IF([held]=5,"omaha5hilo","omaha8"),'
        'IF([held]=2,"holdem",IF([held]=4,"omaha","omaha"&[held]))))'
    )
    is_one_card = f'AND([buys]="{BUYS[0]}",{_cards_in("board")}=3)'
    next_card = 'IF(OR([held]>2,[game]="Short deck"),"",HAND_OUTS([cards],[against],[board])/45)'
    from_cards = (
        f'IF(OR([cards]="",[against]=""),"",'
        f'IFERROR(IF({is_one_card},{next_card},HAND_EQUITY([cards],[against],[board],"",{game})),""))'
    )
    no_equity = f'IF({is_one_card},"For one card, type outs or estimate","Check cards, outs or estimate")'
    proviso = f'&IF(AND({is_one_card},[estimate]&[outs]=""),", if you are behind now","")'
    if edition != "addin":
        from_cards, no_equity, proviso = '""', '"Check the outs or estimate"', ""
    is_bet, call = 'OR([decision]="Bet",[decision]="Raise")', "N([to_call])"
    is_passive = f'OR([decision]="Call",AND([decision]="Check",{call}=0))'
    chosen = f'IF([decision]="Fold",0,IF({is_passive},[ev],IF({is_bet},[ev_bet],"")))'
    staked = f"IF({is_bet},[bet],{call})"
    won = f"[pot]+{staked}-{call}"
    results = zip(OUTCOMES, (won, f"([pot]-{call})/2", f"-{staked}", "[pot]"), strict=True)
    result = first_of(((f'[outcome]="{outcome}"', each) for outcome, each in results), '""')
    return {
        "held": f'IF([cards]&[outs]="","",IF({is_omaha},MAX(4,INT({typed})),2))',
        "price": f'IF(AND(N([pot])>0,{call}>=0,OR(ISNUMBER([to_call]),AND([to_call]="",OR([decision]="Bet",'
        f'[decision]="Check")))),POT_ODDS_PCT([pot],{call}),"")',
        "from_outs": from_outs,
        "equity": f'IF([estimate]<>"",IF({_is_from("estimate", 0, 1)},[estimate],""),'
        f'IF([outs]<>"",[from_outs],{from_cards}))',
        "ev": f'IF(COUNT([price],[equity])<2,"",EV_CALL([equity],[pot],{call}))',
        "ev_bet": f'IF(AND([ev]<>"",N([bet])>{call},{_is_from("fold_chance", 0, 1)}),'
        f'EV_BET([fold_chance],[equity],[pot],[bet],[bet]-{call}),"")',
        "given_up": f'IF([ev]="","",IF({chosen}="","",MAX(0,[ev],[ev_bet])-{chosen}))',
        "luck": f'IF(OR([given_up]="",[decision]="Fold"),"",IFERROR({result}-IF({is_bet},[ev_bet],[ev]),""))',
        "verdict": f'IF([pot]&[to_call]="","",IF([price]="","Check the pot and the call",IF([equity]="",'
        f'{no_equity},IF([given_up]="",IF({is_bet},"Check the bet and fold chance","Choose a decision that fits"),'
        f'IF(ROUND([given_up],2)=0,"Right","Mistake"){proviso}))))',
    }


def hand_columns(edition: str) -> dict[str, str]:
    """The workings take a row's own result where it has one, so that no equity is worked out twice."""
    typed = [field for field in HANDS.fields if field not in ("date", "notes", "key")]
    columns = {field: f'IF(ISBLANK([{field}]),"",[{field}])' for field in typed}
    columns |= {"is_used": 'IFERROR(IF(pot&to_call="",0,1),1)', "bare": "IF(ISBLANK([verdict]),is_used*index,0)"}
    for field, pattern in _hands(edition).items():
        formula = re.sub(r"[][]", "", pattern)
        shown = f"IF(ISBLANK([{field}]),{formula},[{field}])" if field in HANDS.columns else formula
        columns[field] = f'IF(is_used=0,"",IFERROR({shown},""))'
    columns["own"] = "is_used*(1-example)"
    columns["judged"] = "own*COUNT(given_up)"
    return {name: expand(str(formula)) for name, formula in in_block(HANDS, columns).items()}


class RowFormula:
    """A pattern with its fields' letters in place, ready for any row."""

    def __init__(self, pattern: str, letters: Mapping[str, str], edition: str = "addin") -> None:
        text = re.sub(r"\[(\w+)\]", lambda field: f"{letters[field[1]]}$0" if field[1] in letters else '""', pattern)
        self._pieces = (text if edition == "addin" else expand(text)).split("$0")

    def at(self, row: int) -> str:
        return str(row).join(self._pieces)


def row_formulas(log: Log, letters: Mapping[str, str], edition: str) -> dict[str, RowFormula]:
    patterns = {"profit": _PROFIT} if log is SESSIONS else _hands(edition) if log is HANDS else {}
    from_outs = patterns.pop("from_outs", "")  # Only the workings have a column for it.
    return {
        name: RowFormula(each.replace("[from_outs]", from_outs), letters, edition) for name, each in patterns.items()
    }
