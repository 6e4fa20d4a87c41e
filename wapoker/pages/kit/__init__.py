"""What every page is made of: blocks, words and assets."""
