"""Random numbers that are the same on every machine and version of numpy."""

import numpy as np
from numpy.typing import NDArray


class Randomness:
    """Only the raw output of a seeded PCG64 is used, which numpy promises never to change."""

    def __init__(self, seed: int) -> None:
        self._source = np.random.PCG64(seed)

    def below(self, bound: int, count: int) -> NDArray[np.int64]:
        """Whole numbers below `bound`, which is at most a billion."""
        words: NDArray[np.uint64] = self._source.random_raw(count)
        return (words // np.uint64((1 << 64) // bound + 1)).view(np.int64) if bound > 1 else np.zeros(count, np.int64)

    def places(self, bound: int, count: int) -> NDArray[np.uint8]:
        """The same for a place in the deck, at half the cost. Their chances are equal to one part in a million."""
        if bound == 1:
            return np.zeros(count, np.uint8)
        words: NDArray[np.uint64] = self._source.random_raw(-(-count // 2))
        halves = words.astype("<u8", copy=False).view("<u4")[:count]
        return np.asarray(halves // np.uint32(-(-(1 << 32) // bound)), np.uint8)
