"""Arrays to work in. The system takes longer to hand out a new one than the solver takes to fill it."""

import math

import numpy as np

from xlpoker.solver.tree import Cells


class Scratch:
    def __init__(self) -> None:
        self._cells: dict[object, Cells] = {}

    def array(self, purpose: object, shape: tuple[int, ...]) -> Cells:
        """It may share its memory with any other of the same purpose."""
        size = math.prod(shape)
        if len(self._cells.get(purpose, ())) < size:
            self._cells[purpose] = np.empty(size + size // 4, np.float32)
        return self._cells[purpose][:size].reshape(shape)
