"""The caller: what it says, and the offline voice that says it."""
