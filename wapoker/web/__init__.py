"""HTTP: reading a request, choosing its markup, and the routes."""
