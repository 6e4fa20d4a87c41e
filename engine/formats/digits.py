"""Many small numbers as the digits of one, each in its own base, so no part of a bit is wasted.

Every stored format is made of these, so what they write must never change.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import comb, factorial


class Writer:
    def __init__(self) -> None:
        self.number = 0
        self.span = 1  # how many values the digits so far can take

    def put(self, value: int, base: int) -> None:
        if not 0 <= value < base:
            raise ValueError(f"{value} is not a digit in base {base}")
        self.number += value * self.span
        self.span *= base

    def put_any(self, value: int, base: int) -> None:
        """A number of any size. It costs one digit while it is below base - 1."""
        self.put(min(value, base - 1), base)
        if value >= base - 1:
            self.put_any(value - base + 1, base * 4)

    def put_signed(self, value: int, base: int) -> None:
        self.put_any(2 * abs(value) - (value < 0), base)

    def put_parts(self, parts: Sequence[int]) -> None:
        """Positive numbers whose count and sum the reader knows, as the rank of their cuts."""
        cuts = list(accumulate(parts))[:-1]
        rank = sum(comb(cut - 1, i) for i, cut in enumerate(cuts, 1))
        self.put(rank, comb(sum(parts) - 1, len(cuts)))


class Reader:
    def __init__(self, number: int) -> None:
        self.number = number

    def take(self, base: int) -> int:
        self.number, value = divmod(self.number, base)
        return value

    def take_any(self, base: int) -> int:
        value = self.take(base)
        return value if value < base - 1 else value + self.take_any(base * 4)

    def take_signed(self, base: int) -> int:
        half, negative = divmod(self.take_any(base), 2)
        return -half - 1 if negative else half

    def take_parts(self, count: int, total: int) -> list[int]:
        rank = self.take(comb(total - 1, count - 1))
        cuts = [total]
        for i in range(count - 1, 0, -1):
            # The greatest n with comb(n, i) <= rank, from an estimate that is never above it.
            n = max(i - 1, int((rank * factorial(i)) ** (1 / i)) + i // 2 - 2)
            while comb(n + 1, i) <= rank:
                n += 1
            rank -= comb(n, i)
            cuts.append(n + 1)
        return [high - low for high, low in pairwise([*cuts, 0])][::-1]
