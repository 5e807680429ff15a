"""Explanations of a faulty game, and the edits that would fix it.

Front: `copies`, `findings`.
"""
