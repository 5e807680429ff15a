"""The formats of records. Each has a folder here, and a row in the table.

Front: `detection`, `editing`, `game_text`, `reading`, `splitting`, `table`,
`text.diagnosis.misspellings`, `text.parsing`, `writing`.
"""
