"""A small renderer of dice, baskets and hands, for training, the demo and tests.

Lengths are in die sides. x runs right, y down the picture and z up from the ground.
Colours are linear blue-green-red, from 0 to 1.
"""
