"""Boards, replays and findings for people: ASCII, SVG and HTML."""
