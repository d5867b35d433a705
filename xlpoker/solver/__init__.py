"""The postflop solver: two ranges, from a flop, turn or river to the showdown.

Read its modules in this order. The first four need only the standard library.

    functions   the worksheet functions
    spot        their arguments
    betting     the rules: which actions a player has, and what each leads to
    lines       text such as "check, bet 75, call, 7s", read as actions and cards
    game        everything that a solution depends on, checked
    tree        the decisions of each street, numbered as the rows of arrays
    dealing     the cards to come, fewer where suits play alike
    showdown    what each hand wins against a whole range
    scratch     arrays to work in
    side        one player's strategy on one street, and how it learns
    runouts     one pass over the whole game, to learn or to find the best responses
    solve       repeats that until the accuracy is met, within limits, and remembers the solution
    decision    reads one decision from a solution
    answers     lays that out for cells
"""
