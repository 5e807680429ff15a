"""The Lark grammars and the JSON Schema: the definition of the notations."""
