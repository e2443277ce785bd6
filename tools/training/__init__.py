"""Rebuilds the weights in vision/weights from generated pictures alone."""
