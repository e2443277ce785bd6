"""Follows dice from frame to frame, and reports a `Rest` whenever they have stopped in a new way.

Start at `watcher`, which joins the other files. Its steps are:

1. Find what moves, in a thumbnail of each frame (`viewport`, `differencing`, `motion_detector`).
2. Decide when a frame is worth reading (`motion_state`), and read what has changed (`incremental_reader`).
3. Wait until the dice have lain still, with nobody over them (`settling`, `voting`).
4. Work out which dice stayed, left and landed (`motion_history`, `tracker`, `association`).
"""
