"""Made from grammar/short.lark by scripts/update_tokens.py. Do not edit."""

PLATE = '[rwbaRWBA](?:(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:[-–—]|[,\\/])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+|[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)[rwbaRWBA]){2}|(?:[rwbaRWBA]){2})(?!\\w)'
PLATE_GAP = '(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:[-–—]|[,\\/])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+|[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)'
MARKER = '(?:[rwbaRWBA][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?[abcABC](?:[-–—])?[0-9]++(?!\\w)'
TO = '(?:(?:[-–—])?>|[-–—]|→)'
PASS = '(?:(?:(?i:pass)|(?i:pasa))|(?<![\\w\\/–—-])(?:[-–—]){2})(?!\\w)'
PASS_WORD = '(?:(?i:pass)|(?i:pasa))'
SKIP = '(?<![\\w\\/–—-])(?:[-–—]){2}'
COLOUR = '[rwbaRWBA]'
