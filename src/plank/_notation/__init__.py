"""Moves, deals, positions and tags as text, and the grammar's tokens and parsers.

Front: `dates`, `deals`, `letters`, `limits`, `lookalikes`, `moves`, `parsers`, `positions`,
`results`, `tags_and_comments`, `tokens`.
"""
