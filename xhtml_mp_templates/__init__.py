"""XHTML Mobile Profile 1.0 pages. `parts.tpl` goes before each, and line breaks are dropped."""
