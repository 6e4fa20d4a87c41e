"""How often something happens by chance."""

from math import exp, lgamma, log


def binomial(tries: int, chance: float) -> list[float]:
    """The chance that it happens no time in so many tries, once, twice, and so on."""

    def exactly(k: int) -> float:
        ways = lgamma(tries + 1) - lgamma(k + 1) - lgamma(tries - k + 1)
        return exp(ways + k * log(chance) + (tries - k) * log(1 - chance))

    return [exactly(k) for k in range(tries + 1)]
