"""Small parts that every layer uses: text, languages, errors, settings, caches and the log."""
