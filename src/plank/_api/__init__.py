"""The public classes and functions, which the package plank exports. They wrap the private ones.

Front: `club`, `errors`, `files`, `games`, `positions`, `turns`.
"""
