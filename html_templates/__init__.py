"""HTML pages, their style and script. `parts.tpl` goes before each, and line breaks are dropped."""
