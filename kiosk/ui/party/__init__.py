"""The pages for the guest list and the tournament."""
