"""Findings, verdicts and figures, as text for people and for scripts."""
