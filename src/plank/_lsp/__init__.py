"""The language server: what `validate`, `fmt` and `render` know, told to an editor."""
