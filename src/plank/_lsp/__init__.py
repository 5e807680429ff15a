"""The language server: what plank knows of a record, told to an editor.

Front: `server`.
"""
