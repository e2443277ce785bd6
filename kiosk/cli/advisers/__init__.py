"""What `advise` does for each game. Each file has the OPTIONS that it takes, those REQUIRED, and `run`."""
