"""The touchscreen. Pages show state and send actions; they hold no rules.

A page is drawn afresh whenever anything changes, in units of 1/480 of the screen's short
side, so one layout fits every size and each tap target can be measured.
"""
