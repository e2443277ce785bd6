"""Models of a table and of a lawn, for the tests and the benchmarks."""
