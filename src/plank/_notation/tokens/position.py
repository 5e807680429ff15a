"""Made from grammar/position.lark by scripts/update_tokens.py. Do not edit."""

ROW = '(?i:(?:(?i:[rwba])){3})(?:(?:(?i:[abcd])|\\.)){3}'
TOP = '(?:\\-)?[0-9]+'
HAND = '(?:(?:(?:(?i:[rwba])|\\?))+|\\-)'
PLATE_KIND = '(?:(?i:[rwba])|\\?)'
NUMBER = '[0-9]+'
COLOUR = '(?i:[rwba])'
OCCUPANT = '(?:(?i:[abcd])|\\.)'
SEAT = '(?i:[abcd])'
DEAL_GAP = '(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|,)'

RULES = """
start: table _SPACE TOP _SPACE hands _SPACE SEAT _SPACE NUMBER | table _SPACE TOP _SPACE hands _SPACE SEAT
table: ROW _table_star_0 | ROW | _MINUS
hands: HAND _hands_star_1 | HAND
_table_star_0: _SLASH ROW | _table_star_0 _SLASH ROW
_hands_star_1: _SLASH HAND | _hands_star_1 _SLASH HAND
%declare HAND NUMBER ROW SEAT TOP _MINUS _SLASH _SPACE
"""
IGNORED: tuple[str, ...] = ()
TERMINALS = {
    'HAND': '(?:(?:(?:(?i:[rwba])|\\?))+|\\-)',
    '_MINUS': '\\-',
    'NUMBER': '[0-9]+',
    'ROW': '(?i:(?:(?i:[rwba])){3})(?:(?:(?i:[abcd])|\\.)){3}',
    'SEAT': '(?i:[abcd])',
    '_SLASH': '/',
    '_SPACE': '\\ ',
    'TOP': '(?:\\-)?[0-9]+',
}
FIRST_CHARACTERS = {
    'HAND': '-?ABRWabrw',
    '_MINUS': '-',
    'NUMBER': '0123456789',
    'ROW': 'ABRWabrw',
    'SEAT': 'ABCDabcd',
    '_SLASH': '/',
    '_SPACE': ' ',
    'TOP': '-0123456789',
}
