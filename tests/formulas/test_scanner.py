from hypothesis import given, settings
from hypothesis import strategies as st

from xlpoker.formulas.scanner import calls_in, plain_name

_AWKWARD = st.text("a,;(){}[]'\"|", max_size=6)
_ARGUMENTS = st.recursive(
    st.one_of(
        st.sampled_from(["", "1.5", "$A$1", "{1;2|3;4}", "T[[#This Row];[x]]", "T['#(]", "MY_F(1;2)"]),
        _AWKWARD.map(lambda text: '"' + text.replace('"', '""') + '"'),
        _AWKWARD.map(lambda text: "$'" + text.replace("'", "''") + "'.A1"),
    ),
    lambda inner: st.lists(inner, max_size=3).map(lambda args: f"SUM({';'.join(args)})"),
    max_leaves=6,
)


@settings(max_examples=50)
@given(st.lists(_ARGUMENTS, min_size=1, max_size=5), _ARGUMENTS)
def test_arguments_are_found_whatever_they_hold(arguments, other):
    for separator in ",;":
        formula = f"=IF({other}{separator}ORG.XLPOKER.FUNCTIONS.F({separator.join(arguments)}))"
        assert [call.arguments for call in calls_in(formula) if plain_name(call.name) == "F"] == [arguments]
