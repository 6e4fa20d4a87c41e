"""WMLC, the compiled form of WML 1.1 (WBXML 1.1)."""
