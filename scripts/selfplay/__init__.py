"""The trainer of the network that plays `hard`."""
