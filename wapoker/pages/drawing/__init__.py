"""From a page to the bytes of its markup, within what the client takes."""
