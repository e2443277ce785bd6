"""The host's menu, and the pages that it opens."""
