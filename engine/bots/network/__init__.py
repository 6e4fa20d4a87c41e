"""The strategy of `hard`: a small neural network, which scripts/selfplay trains."""
