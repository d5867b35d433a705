import inspect

import pytest

import xlpoker
from xlpoker.registry import Category, all_functions, argument_run, find_function, worksheet_function
from xlpoker.registry.declare import describe
from xlpoker.registry.examples import examples_of
from xlpoker.registry.kinds import Amount


def declared(name="pot_half", arguments="pot: Amount", summary="Half.", helps="pot: The pot.", example=">>> 1"):
    scope = {"Amount": Amount}
    exec(f'def {name}({arguments}) -> float:\n """{summary}\n\n Args:\n  {helps}\n\n {example}\n """', scope)
    return scope[name]


def test_a_good_declaration_is_read():
    function = describe(declared(arguments="pot: Amount = 2", helps="pot: The\n   pot."), Category.PRICE)
    ((name, _, text, required, default),) = function.parameters
    assert (function.name, function.summary) == ("POT_HALF", "Half.")
    assert (name, text, required, default) == ("pot", "The pot.", False, 2)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"name": "bb100"}, "not a name"),
        ({"name": "x" * 32}, "not a name"),
        ({"arguments": "pot1: Amount"}, "not a name"),
        ({"arguments": "r: Amount"}, "not a name"),
        ({"arguments": "caller: Amount"}, "not a name"),
        ({"arguments": "pot: float"}, "kind"),
        ({"arguments": "*, pot: Amount"}, "keyword-only"),
        ({"summary": "x" * 256}, "255"),
        ({"helps": "pot: " + "x" * 256}, "255"),
        ({"helps": "bet: The bet."}, "each argument"),
        ({"example": ""}, "example"),
    ],
)
def test_a_bad_declaration_fails_at_once(fault, message):
    with pytest.raises(TypeError, match=message):
        describe(declared(**fault), Category.PRICE)


def test_a_name_cannot_be_declared_twice():
    with pytest.raises(TypeError, match="twice"):
        worksheet_function(Category.PRICE)(declared(name="pot_spr"))


@pytest.mark.parametrize("function", all_functions(), ids=lambda function: function.name)
def test_each_function_is_exported_has_examples_and_can_be_explained(function):
    assert getattr(xlpoker, function.name.lower()).__wrapped__ is function.compute
    assert xlpoker.poker_explain(function.name, *examples_of(function)[0].args) == "OK"


def test_a_run_of_arguments_is_spelled_out_for_hosts_and_for_python():
    names = ["seat", "after", "stacks", "small_blind", "big_blind", "ante", "payouts", "big_blind_ante", "bounties"]
    function = find_function("PUSH_FOLD_RANGE")
    assert [parameter.name for parameter in function.parameters] == [*names, "others"]
    assert function.paired == ("stacks", "bounties")
    signature = inspect.signature(xlpoker.push_fold_range)
    assert list(signature.parameters) == [*names, "others"]
    assert signature.parameters["ante"].default == 0
    assert "big_blind_ante: The ante that the big blind alone posts" in xlpoker.push_fold_range.__doc__
    by_keyword = xlpoker.push_fold_range(2, 1, big_blind=2, stacks=[20, 20], small_blind=1, ante=0.25)
    assert (
        by_keyword
        == xlpoker.push_fold_range(2, 1, [20, 20], 1, 2, 0.25)
        != xlpoker.push_fold_range(2, 1, [20, 20], 1, 2)
    )


def test_an_argument_cannot_share_its_name_with_one_in_the_run():
    run = argument_run()(declared(name="spot"))
    with pytest.raises(TypeError, match="in the run"):
        describe(declared(arguments="pot: Amount, spot"), Category.PRICE, run=run)
