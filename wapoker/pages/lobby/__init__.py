"""The pages that come before a table: the front page, forms and guides."""
