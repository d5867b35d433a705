import inspect

import pytest

import xlpoker
from xlpoker.registry import Category, Formula, all_functions, argument_run, find_function, worksheet_function
from xlpoker.registry.arguments import Lifted, read_arguments
from xlpoker.registry.boundary import SECONDS_A_CELL, call_from_cell, seconds_for_call
from xlpoker.registry.declare import describe
from xlpoker.registry.examples import examples_of
from xlpoker.registry.kinds import Amount, Scalar


def declared(name="pot_half", arguments="pot: Amount", summary="Half.", helps="pot: The pot.", example=">>> 1"):
    scope = {"Amount": Amount}
    exec(f'def {name}({arguments}) -> float:\n """{summary}\n\n Args:\n  {helps}\n\n {example}\n """', scope)
    return scope[name]


def test_a_good_declaration_is_read():
    function = describe(
        declared(arguments="pot: Amount = 2", helps="pot: The\n   pot."), Category.PRICE, Formula("pot/2")
    )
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
        describe(declared(**fault), Category.PRICE, Formula("pot/2"))


def test_a_name_cannot_be_declared_twice():
    with pytest.raises(TypeError, match="twice"):
        worksheet_function(Category.PRICE, formula=Formula("pot/2"))(declared(name="pot_spr"))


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


@pytest.mark.parametrize("function", all_functions(), ids=lambda function: function.name)
def test_no_call_over_an_array_lacks_an_estimate_of_its_work(function):
    args = list(examples_of(function)[0].args)
    cells = [i for i, parameter in enumerate(function.parameters) if isinstance(parameter.kind, Scalar)]
    if not function.lifts or not cells:
        assert not any(isinstance(value, Lifted) for value in read_arguments(function, [[1, 1]] * len(args)))
        return
    args += [None] * (cells[0] + 1 - len(args))
    args[cells[0]] = [args[cells[0]]] * 101
    # A plain formula is covered by what any cell is taken to cost. All else must add an estimate of its own.
    any_cell = 100 * SECONDS_A_CELL
    assert seconds_for_call(function, args) >= any_cell
    assert function.formula or seconds_for_call(function, args) > any_cell


def test_a_function_that_lifts_must_estimate_its_work():
    with pytest.raises(TypeError, match="needs seconds="):
        describe(declared(), Category.PRICE)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("HAND_DEAL", ([[seed] for seed in range(1000)], [[2] * 1000])),
        ("POKER_EXPLAIN", (["BANKROLL_RUIN_BETS"] * 500, 0.5, 1, 10, 10**9)),
    ],
)
def test_long_work_is_refused_before_it_starts(name, args):
    ((error,),) = call_from_cell(find_function(name)._replace(compute=None), args)
    assert (error.code, "more than 30 seconds" in error.message) == ("#NUM!", True)
