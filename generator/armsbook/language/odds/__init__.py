"""Exact odds: the steps of a roll, run over every way that the dice can fall."""
