"""Rebuilds the weights in vision/reader/weights from generated pictures alone."""
