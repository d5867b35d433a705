"""The postflop solver: two ranges, from a flop, turn or river to the showdown.

Read its modules in this order. The first four need only the standard library.

    functions, spot   the worksheet functions and their arguments
    betting, lines    the rules, and text such as "check, bet 75, call, 7s" read by them
    game              everything that a solution depends on, checked
    tree              the decisions of each street, numbered as the rows of arrays
    dealing           which cards need to be dealt, where suits play alike
    scratch           arrays to work in
    showdown          what each hand wins against a whole range
    side              one player's strategy on one street, and how it learns
    runouts           one pass over the whole game, to learn or to find the best responses
    solve             repeats that until the accuracy is met, within limits, and remembers the solution
    decision          follows a line through a solution, and solves again where that is careless
    answers           lays out a decision for cells
"""
