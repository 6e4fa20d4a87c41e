"""Serving the app: cheroot behind a gate for slow clients, in one process or several."""
