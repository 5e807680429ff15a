"""What plank says to people: codes, findings, notices and translations.

Front: `codes`, `extras`, `findings`, `languages`, `notices`, `safe_text`, `translation`.
"""
