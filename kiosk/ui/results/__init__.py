"""The leaderboard and the scorecards."""
