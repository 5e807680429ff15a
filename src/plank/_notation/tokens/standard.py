"""Made from grammar/standard.lark by scripts/update_tokens.py. Do not edit."""

TAGS = '(?>(?:\\[[A-Za-z][A-Za-z0-9_]*+\\ "[^"\\\\\n]*+"\\][ \n]*+)+)'
COMMENTS = '(?>(?:\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}[ \n]*+)+)'
TURNS = '(?>(?:(?:[0-9]++\\.(?:\\.\\.)?[ \n]*+)?(?:[ABCD]\\ [a-z][-a-z0-9 ]*+(?:(?:\\+\\+|\\+|\\#))?(?:[!?]{1,2})?\\.|(?:(?:(?:[RWBA]){3}:)?(?:[RWBA])?(?:[abc]-?[0-9]{1,9}+\\-)?[abc]-?[0-9]{1,9}+|pas[sa])(?:(?:\\+\\+|\\+|\\#))?(?:[!?]{1,2})?)(?![^ \n{()])[ \n]*+(?:(?>(?:\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}[ \n]*+)+))?)+)'
ENDING = '(?:1-0-0|0-1-0|0-0-1|1-0|0-1|1\\/2-1\\/2|\\*)[ \n]*+(?:(?>(?:\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}[ \n]*+)+))?'
_OPEN = '\\([ \n]*+'
_CLOSE = '\\)[ \n]*+'
TURN = '(?:[0-9]++\\.(?:\\.\\.)?[ \n]*+)?(?:[ABCD]\\ [a-z][-a-z0-9 ]*+(?:(?:\\+\\+|\\+|\\#))?(?:[!?]{1,2})?\\.|(?:(?:(?:[RWBA]){3}:)?(?:[RWBA])?(?:[abc]-?[0-9]{1,9}+\\-)?[abc]-?[0-9]{1,9}+|pas[sa])(?:(?:\\+\\+|\\+|\\#))?(?:[!?]{1,2})?)(?![^ \n{()])[ \n]*+'
NUMBER = '[0-9]++\\.(?:\\.\\.)?'
MOVE = '(?:(?:(?:[RWBA]){3}:)?(?:[RWBA])?(?:[abc]-?[0-9]{1,9}+\\-)?[abc]-?[0-9]{1,9}+|pas[sa])'
SEAT = '[ABCD]'
SENTENCE = '[a-z][-a-z0-9 ]*+'
PLATE = '(?:[RWBA]){3}'
COLOUR = '[RWBA]'
SQUARE = '[abc]-?[0-9]{1,9}+'
TURN_END = '(?![^ \n{()])'
RESULT = '(?:1-0-0|0-1-0|0-0-1|1-0|0-1|1\\/2-1\\/2|\\*)'
SIMPLE_TAG = '\\[[A-Za-z][A-Za-z0-9_]*+\\ "[^"\\\\\n]*+"\\]'
SIMPLE_NAME = '[A-Za-z][A-Za-z0-9_]*+'
SIMPLE_VALUE = '[^"\\\\\n]*+'
SPACES = '[ \n]*+'
PLAIN_GAME = '(?>(?:\\[[A-Za-z][A-Za-z0-9_]*+\\ "[^"\\\\\n]*+"\\][ \n])*)\n?(?>(?:[0-9]++\\.\\ [RWBA:p]++[a-c][-0-9a-cs]++#?[ \n])+)(?:1-0-0|0-1-0|0-0-1|1-0|0-1|1\\/2-1\\/2|\\*)(?:\n++\\Z|[ \n]++(?=\\[[A-Z]|1\\. [RWBA]))'
NOTED_GAME = '(?>(?:\\[[A-Za-z][A-Za-z0-9_]*+\\ "[^"\\\\\n]*+"\\][ \n])*)\n?(?>(?:(?:\\(?[0-9]++\\.\\ [RWBA:p]++[a-c][-0-9a-cs]++|\\(?\\{[^{}\\\\\\[]*+\\})[+#!?)]*+[ \n])+)(?:1-0-0|0-1-0|0-0-1|1-0|0-1|1\\/2-1\\/2|\\*)(?:\n++\\Z|[ \n]++(?=\\[[A-Z]|1\\. [RWBA]))'
HEAD = '(?>(?:\\[[A-Za-z][A-Za-z0-9_]*+\\ "[^"\\\\\n]*+"\\][ \n])*)\n?'
ROUGH_MOVE = '[RWBA:p]++[a-c][-0-9a-cs]++'
SIMPLE_COMMENT = '\\{[^{}\\\\\\[]*+\\}'
GAME_END = '(?:\n++\\Z|[ \n]++(?=\\[[A-Z]|1\\. [RWBA]))'

RULES = """
start: TAGS COMMENTS line ENDING | TAGS COMMENTS line | TAGS line ENDING | TAGS line | COMMENTS line ENDING | COMMENTS line | line ENDING | line
line: TURNS _line_star_0 | TURNS
variation: _OPEN COMMENTS line _CLOSE | _OPEN line _CLOSE
_line_star_0: variation COMMENTS TURNS | variation COMMENTS | variation TURNS | variation | _line_star_0 variation COMMENTS TURNS | _line_star_0 variation COMMENTS | _line_star_0 variation TURNS | _line_star_0 variation
%declare COMMENTS ENDING TAGS TURNS _CLOSE _OPEN
"""
IGNORED: tuple[str, ...] = ()
TERMINALS = {
    'ENDING': '(?:1-0-0|0-1-0|0-0-1|1-0|0-1|1\\/2-1\\/2|\\*)[ \n]*+(?:(?>(?:\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}[ \n]*+)+))?',
    'COMMENTS': '(?>(?:\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}[ \n]*+)+)',
    'TAGS': '(?>(?:\\[[A-Za-z][A-Za-z0-9_]*+\\ "[^"\\\\\n]*+"\\][ \n]*+)+)',
    'TURNS': '(?>(?:(?:[0-9]++\\.(?:\\.\\.)?[ \n]*+)?(?:[ABCD]\\ [a-z][-a-z0-9 ]*+(?:(?:\\+\\+|\\+|\\#))?(?:[!?]{1,2})?\\.|(?:(?:(?:[RWBA]){3}:)?(?:[RWBA])?(?:[abc]-?[0-9]{1,9}+\\-)?[abc]-?[0-9]{1,9}+|pas[sa])(?:(?:\\+\\+|\\+|\\#))?(?:[!?]{1,2})?)(?![^ \n{()])[ \n]*+(?:(?>(?:\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}[ \n]*+)+))?)+)',
    '_CLOSE': '\\)[ \n]*+',
    '_OPEN': '\\([ \n]*+',
}
FIRST_CHARACTERS = {
    'ENDING': '*01',
    'COMMENTS': '{',
    'TAGS': '[',
    'TURNS': '0123456789ABCDRWabcp',
    '_CLOSE': ')',
    '_OPEN': '(',
}
