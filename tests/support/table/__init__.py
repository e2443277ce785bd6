"""A seeded model of a real table, which knows the true hand. See tools/benchmarks/habits.py."""
