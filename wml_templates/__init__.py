"""WML 1.1 decks. `parts.tpl` goes before each, and line breaks are dropped."""
