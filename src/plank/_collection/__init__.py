"""Many games at once: selecting, editing, sorting, merging, statistics and standings.

Front: `conversion`, `editing`, `encounters`, `equivalence`, `exploring`, `groups`, `merging`,
`people`, `selection`, `sorting`, `standings`, `statistics`.
"""
