"""Findings, verdicts and figures, as text for people and for scripts."""

from .findings import FINDING_FORMATS, headline, help_line, in_full
from .standings import (
    about_seats,
    standings_columns,
    standings_csv,
    standings_table,
    standings_text,
)
from .statistics import exploration_text, statistics_text
from .summary import Heading, Summary
from .verdicts import best_first, claim, verdict_fields, verdict_text
