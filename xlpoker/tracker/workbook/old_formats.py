"""How to tell what xlpoker put into formats 1 and 2 from what is the user's."""

import re

MIRRORS = "session_row_state", "transfer_row_state"
"""Names on the two hidden sheets on which format 1 worked out each row."""
FORMULA = re.compile(
    r'IF\((?:[A-Z]+\d+=""|total_sessions|TRIM\(currency\)|inputs_watched)|.*#REF!'
    r"|(?:total_transfers\+total_profit|all_ruin_unsure)$"
)
"""The Dashboard's formulas that don't name the workings."""
LABELS = {"Big blinds per 100 hands", "Return on investment (ROI)", "In the money (ITM)"}
LABELS |= {"Hands that your win rate comes from", *(f"{each}, latest first" for each in ("Stakes", "Place", "Game"))}
"""The Dashboard's labels that it no longer has."""
ADVICE = re.compile("Type each session in the|Log a call or a fold|Pot is all that is|To add a column, right")
"""The lines above a log."""
SHADING = re.compile(r"_row_state|\*1440")
"""Format 1 shaded rows by way of another sheet, and format 2 showed some Hours as times."""
_PROFITS = "[cash_out]-[buy_in]", "[cash_out]-SUM([buy_in],[rebuys],[expenses])+SUM([rakeback])"
ROW_FORMULAS = {
    "profit": [f'IF(COUNT([buy_in],[cash_out])=2,{each},"");' for each in _PROFITS],
    "hours": ['IF(COUNT([start],[end])=2,ROUND(24*MOD([end]-[start],1),2),"");'],
    "big_blind": ['IF([stakes]="","",IFERROR(VALUE(SUBSTITUTE('],
    "price": ['IF(COUNT([pot],[to_call])<2,"",', "IF(AND(N([pot])>0,"],
    "equity": ['IF([estimate]<>"",IF(AND(ISNUMBER([estimate]),'],
    "ev": ['IF(COUNT([price],[equity])<2,"",'],
    "ev_bet": ['IF(AND([ev]<>"",N([bet])>'],
    "given_up": ['IF([ev]="","",IF('],
    "luck": ['IF(AND([ev]<>"",[decision]="Call",', 'IF(OR([given_up]="",'],
    "verdict": ['IF(COUNTA([pot],[to_call])=0,"",IF([price]=""'],
}
"""How each began, since the editions and the programs that save them differ further on. A ; is the end of one."""
