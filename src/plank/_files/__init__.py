"""The pipeline: opening files, reading many games, fixing a file and rewriting it safely.

Front: `decoding`, `fixing`, `inputs`, `jobs`, `patching`, `reading`, `rewriting`, `saving`,
`sources`, `streams`, `writing`.
"""
