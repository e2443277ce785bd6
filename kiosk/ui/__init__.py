"""The touchscreen. Pages show views and pass on what a tap does; they hold no rules.

Lengths are in units of 1/480 of the screen's short side, so one layout fits every size.
"""
