"""Random scenes for training and measuring the reader. The demo needs none of them."""
