OPENS = (0, 0.3, 0.41, 0.27, 0.22, 0.17, 0.15, 0.13, 0.12, 0.11)
PREFLOP: dict[str, float] = {}
from engine.bots.preflop_table import EQUITIES

ORDER = " ".join(EQUITIES)
