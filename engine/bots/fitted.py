"""Written by scripts/pluribus.py, which says where its hands are from."""

# The share of hands to raise first in, by how many players are behind.
OPENS = (0.0, 0.32, 0.43, 0.3, 0.22, 0.18, 0.16, 0.14, 0.12, 0.11)
PREFLOP = {
    "call_margin": 0.0,
    "per_player_behind": 0.07,
    "out_of_position": 0.04,
    "per_percentile": 0.13,
    "reraise_equity": 0.62,
    "reraise_credit": 0.01,
    "squeeze_credit": 0.02,
    "completes": 0.6,
}
# Starting hands, from the most worth playing.
ORDER = """
AA KK QQ AKs JJ TT AQs 99 88 AJs KQs 77 QJs KJs ATs 66 A9s JTs AKo A8s A7s KTs QTs 55 A5s A6s A4s
T9s A3s A2s J9s AQo KQo 44 98s Q9s K9s QJo T8s 33 KJo 87s K8s K7s AJo J8s K6s Q8s K5s 22 JTo 97s
K4s QTo 76s KTo K3s Q7s ATo T7s 65s K2s Q4s Q6s T9o Q5s 86s J7s 54s 75s A9o Q3s J9o J6s Q2s A8o 96s
Q9o J5s 98o A7o J4s A6o A5o A4o T6s K9o 43s 85s J3s J2s 64s T8o T5s 53s 87o K8o T4s 32s A3o T3s K7o
74s J8o 95s T2s A2o Q8o K6o K5o 97o 42s 93s 76o 94s 63s K4o 84s K3o T7o 92s 86o Q7o K2o Q6o 83s Q5o
52s 82s 73s J7o 65o Q4o 54o Q3o J6o 75o Q2o 96o J5o 72s 62s J4o T6o 43o J3o 85o J2o 64o T4o T5o T3o
53o 32o 95o 74o T2o 94o 42o 93o 63o 92o 84o 52o 83o 73o 82o 72o 62o
"""
