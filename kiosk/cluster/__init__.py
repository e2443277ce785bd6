"""Several baskets, one party. docs/engineering/baskets.md explains how the parts work together."""
