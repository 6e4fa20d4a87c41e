"""The table: one model of what it says, and its layout in WML."""
