# Hooks for https://pre-commit.com. docs/editors.md says how to use them.
# After `--`, a name such as -x.plank is a file and not an option.
- id: plank-validate
  name: plank validate
  description: Check Plank records, and explain each mistake.
  entry: plank validate
  args: [--]
  language: python
  files: (?i)\.plank$
- id: plank-fmt
  name: plank fmt
  description: Rewrite Plank records in the standard form.
  entry: plank fmt
  args: [--]
  language: python
  files: (?i)\.plank$
