"""Handouts on paper, through Typst."""
