"""The pages that explain the rules, and how to follow on a phone."""
