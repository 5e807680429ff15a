"""Made from grammar/game.lark by scripts/update_tokens.py. Do not edit."""


RULES = """
start: head line ending | head line | head ending | head
head: _head_star_0 |
line: _turn _line_star_1 | _turn
ending: _result _ending_star_2 | _result
_result: RESULT_LABEL RESULT | RESULT_LABEL WINNER | RESULT_LABEL LOSER | RESULT | WINNER | LOSER
variation: OPEN _variation_star_3 line CLOSE | OPEN line CLOSE
_comment: BRACE_COMMENT | LINE_COMMENT | REMARK | SEMICOLON_COMMENT | CHAT_PREFIX | PROSE
_turn: turn | UNREADABLE
turn: _number SEAT _move _signs | _number SEAT _move | _number _move _signs | _number _move | SEAT _move _signs | SEAT _move | _move _signs | _move | _number SEAT PASSES _signs | _number SEAT PASSES | SEAT PASSES _signs | SEAT PASSES
_number: NUMBER _variation_star_3 | NUMBER
_signs: MARK GLYPH STOP | MARK GLYPH | MARK NUMBERED_GLYPH STOP | MARK NUMBERED_GLYPH | GLYPH STOP | GLYPH | NUMBERED_GLYPH STOP | NUMBERED_GLYPH | MARK STOP | MARK | STOP
_move: _plate _marker | _marker | PASS
_plate: PUTS PLATE _row JOINT | PUTS PLATE _row | PUTS PLATE JOINT | PUTS PLATE | PUTS PLATE_NAMES _row JOINT | PUTS PLATE_NAMES _row | PUTS PLATE_NAMES JOINT | PUTS PLATE_NAMES | PLATE _row JOINT | PLATE _row | PLATE JOINT | PLATE | PLATE_NAMES _row JOINT | PLATE_NAMES _row | PLATE_NAMES JOINT | PLATE_NAMES
_row: ON ROW_WORD PLATE_ROW | ROW_WORD PLATE_ROW
_marker: MARKER | MARKER TO SQUARE | PUTS COLOUR_NAME ON SQUARE | PUTS COLOUR_NAME SQUARE | COLOUR_NAME ON SQUARE | COLOUR_NAME SQUARE | PUTS ON SQUARE | MOVES COLOUR_NAME FROM SQUARE TO_WORD SQUARE | MOVES COLOUR_NAME FROM SQUARE TO SQUARE | MOVES COLOUR_NAME SQUARE TO_WORD SQUARE | MOVES COLOUR_NAME SQUARE TO SQUARE | MOVES FROM SQUARE TO_WORD SQUARE | MOVES FROM SQUARE TO SQUARE | MOVES SQUARE TO_WORD SQUARE | MOVES SQUARE TO SQUARE
_head_star_0: TAG | _comment | BROKEN_TAG | _head_star_0 TAG | _head_star_0 _comment | _head_star_0 BROKEN_TAG
_line_star_1: _turn | _comment | ASSESSMENT | variation | SEPARATOR | _line_star_1 _turn | _line_star_1 _comment | _line_star_1 ASSESSMENT | _line_star_1 variation | _line_star_1 SEPARATOR
_ending_star_2: _result | _comment | SEPARATOR | STOP | UNREADABLE | _ending_star_2 _result | _ending_star_2 _comment | _ending_star_2 SEPARATOR | _ending_star_2 STOP | _ending_star_2 UNREADABLE
_variation_star_3: _comment | _variation_star_3 _comment
%declare ASSESSMENT BRACE_COMMENT BROKEN_TAG CHAT_PREFIX CLOSE COLOUR_NAME FROM GLYPH JOINT LINE_COMMENT LOSER MARK MARKER MOVES NUMBER NUMBERED_GLYPH ON OPEN PASS PASSES PLATE PLATE_NAMES PLATE_ROW PROSE PUTS REMARK RESULT RESULT_LABEL ROW_WORD SEAT SEMICOLON_COMMENT SEPARATOR SQUARE STOP TAG TO TO_WORD UNREADABLE WINNER
"""
IGNORED: tuple[str, ...] = ('SPACE', 'MARGIN')
TERMINALS = {
    'CHAT_PREFIX': '(?<![^\n])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+\u200e?(?:(?:[0-9]{1,4}[\\/.-][0-9]{1,2}(?:[\\/.-][0-9]{2,4})?(?:,)?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\\s?[apAP]\\.?\\s?[mM]\\.?)?|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\\s?[apAP]\\.?\\s?[mM]\\.?)?(?:,)?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][0-9]{1,4}[\\/.-][0-9]{1,2}(?:[\\/.-][0-9]{2,4})?)[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][-–—]|\\[(?:[0-9]{1,4}[\\/.-][0-9]{1,2}(?:[\\/.-][0-9]{2,4})?(?:,)?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\\s?[apAP]\\.?\\s?[mM]\\.?)?|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\\s?[apAP]\\.?\\s?[mM]\\.?)?(?:,)?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][0-9]{1,4}[\\/.-][0-9]{1,2}(?:[\\/.-][0-9]{2,4})?)\\])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][^:\n\\[\\]{}]{1,60}:',
    'LINE_COMMENT': '(?<![^\n])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?>(?:>[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)+))?(?:\\#|%).*',
    'MARGIN': '(?<![^\n])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:`{3,}|~{3,})[\\w-]*+[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?![^\n])|(?:[-–—]|[*•])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?=\\S)|(?>(?:>[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)+)(?:(?:(?:`{3,}|~{3,})[\\w-]*+[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?![^\n])|(?:[-–—]|[*•])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?=\\S)))?)',
    'PASSES': '(?:(?i:passes)|(?i:pasa))',
    'LOSER': '(?<![\\w\\/–—-])(?:(?i:(?:resigns|abandona|se rinde))(?!\\w)[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?(?:a(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?!(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won)))|(?i:(?:resigns|abandona|se rinde))(?!\\w)|(?:(?i:and)|(?i:y)))(?!\\w))[^\\W\\d])|[ABCDbcd])(?!\\w)|(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?(?:a(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?!(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won)))|(?i:(?:resigns|abandona|se rinde))(?!\\w)|(?:(?i:and)|(?i:y)))(?!\\w))[^\\W\\d])|[ABCDbcd])(?!\\w)[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?i:(?:resigns|abandona|se rinde))(?!\\w))(?!\\w)[.!]*+',
    'NUMBERED_GLYPH': '\\$[1-6](?![0-9])',
    'PASS': '(?:(?:(?i:pass)|(?i:pasa))|(?<![\\w\\/–—-])(?:[-–—]){2})(?!\\w)',
    'REMARK': '\\((?>(?:[^(){}\n]++|\n(?!\\s*\n)){0,40})\\)',
    'RESULT': '(?:(?<![\\w\\/–—-])(?:(?:(?:1/2|½)|1|0)(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+[-–—][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:1/2|½)|1|0)){1,2}|(?:(?i:tablas)|(?i:empate)|(?i:draw)))(?!\\w)(?!/)|\\*)',
    'SEMICOLON_COMMENT': ';.{0,2000}',
    'WINNER': '(?<![\\w\\/–—-])¡?(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:winners?|ganadora?|ganadores)))(?!\\w)(?::)?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?(?:a(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?!(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won)))|(?i:(?:resigns|abandona|se rinde))(?!\\w)|(?:(?i:and)|(?i:y)))(?!\\w))[^\\W\\d])|[ABCDbcd])(?!\\w)(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?i:and)|(?i:y))|\\&)[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?(?:a(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?!(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won)))|(?i:(?:resigns|abandona|se rinde))(?!\\w)|(?:(?i:and)|(?i:y)))(?!\\w))[^\\W\\d])|[ABCDbcd])(?!\\w))?|(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?(?:a(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?!(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won)))|(?i:(?:resigns|abandona|se rinde))(?!\\w)|(?:(?i:and)|(?i:y)))(?!\\w))[^\\W\\d])|[ABCDbcd])(?!\\w)(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?i:and)|(?i:y))|\\&)[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?(?:a(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?!(?:(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won)))|(?i:(?:resigns|abandona|se rinde))(?!\\w)|(?:(?i:and)|(?i:y)))(?!\\w))[^\\W\\d])|[ABCDbcd])(?!\\w))?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?i:(?:ganan?|gan[óo]|ganaron|han? ganado))|(?i:(?:wins?|won))))(?!\\w)[.!]*+',
    'ASSESSMENT': '(?:\\$[0-9]++|\\+(?:/)?(?:[-–—]|=)|(?:[-–—]|=)(?:/)?\\+|[±∓⩲⩱∞]|=)(?!(?:[\\w=>]|[-–—]))',
    'MARKER': '(?:[rwbaRWBA][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?[abcABC](?:[-–—])?[0-9]++(?!\\w)',
    'NUMBER': '(?:(?i:(?:jugada|turno|move))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff])?[0-9]++(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+[-–—](?![-–—])|:)(?![ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+[0-9½])|(?:\\.)?[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:\\.{2,3}|…)|(?:\\.)?(?:o(?!\\w)|[ºª°])(?:(?:(?:\\.)?[-–—](?![-–—])|[.:)]))?|\\.(?:[-–—](?![-–—]))?|\\))',
    'PLATE': '[rwbaRWBA](?:(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:[-–—]|[,\\/])[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+|[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)[rwbaRWBA]){2}|(?:[rwbaRWBA]){2})(?!\\w)',
    'PLATE_NAMES': '(?:(?:(?i:blanc[oa])|(?i:white))|(?:(?i:blue)|(?i:azul))|(?:(?i:roj[oa])|(?i:red)))(?!\\w)(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?:(?:[-–—]|[,\\/]))?(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?:(?:(?i:and)|(?i:y))(?!\\w)(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*))?(?:(?:(?i:blanc[oa])|(?i:white))|(?:(?i:blue)|(?i:azul))|(?:(?i:roj[oa])|(?i:red)))(?!\\w)){2}(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?i:(?:marker|piece|plate|ficha|placa))(?!\\w))?',
    'BRACE_COMMENT': '\\{(?:[^{}\\\\]++|\\\\[\\s\\S])*+\\}',
    'CLOSE': '\\)',
    'COLOUR_NAME': '(?:(?i:(?:una |la )?ficha)(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*))?(?:(?:(?i:blanc[oa])|(?i:white))|(?:(?i:blue)|(?i:azul))|(?:(?i:roj[oa])|(?i:red)))(?!\\w)(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?i:(?:marker|piece|plate|ficha|placa))(?!\\w))?',
    'FROM': '(?:(?i:desde)|(?i:from)|(?i:de))(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?:(?:(?i:(?:a|the|his|her|their|una?|la|el|su|mi))(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*))?(?:(?i:casilla)|(?i:square))|(?i:la)(?=[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][abcABC](?:[-–—])?[0-9]++(?!\\w))))?',
    'GLYPH': '[!?]{1,2}',
    'JOINT': '(?:,(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?:(?i:and)|(?i:y))(?!\\w))?|(?:(?i:and)|(?i:y))|[:;])',
    'MARK': '(?:\\+\\+|\\+|\\#)',
    'MOVES': '(?:(?:(?i:mueve)|(?i:muevo)|(?i:movió))|(?i:moves))(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?i:(?:a|the|his|her|their|una?|la|el|su|mi))(?=\\s))?(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?i:(?:marker|piece|plate|ficha|placa))(?!\\w))?',
    'ON': '(?:(?i:sobre)|(?i:on)|(?i:in)|(?i:en))(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?:(?:(?i:(?:a|the|his|her|their|una?|la|el|su|mi))(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*))?(?:(?i:casilla)|(?i:square))|(?i:la)(?=[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][abcABC](?:[-–—])?[0-9]++(?!\\w))))?',
    'OPEN': '\\(',
    'PLATE_ROW': '(?:[-–—])?[0-9]++(?!\\w)',
    'PUTS': '(?:(?:(?i:coloc[oó])|(?i:coloca)|(?i:juega)|(?i:pongo)|(?i:pone)|(?i:puso))|(?:(?i:places)|(?i:plays)|(?i:puts)|(?i:lays)))(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?i:(?:a|the|his|her|their|una?|la|el|su|mi))(?=\\s))?(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?i:(?:marker|piece|plate|ficha|placa))(?!\\w))?',
    'RESULT_LABEL': '(?i:result(?:ado)?)[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+:',
    'ROW_WORD': '(?:(?:(?i:la)(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*))?(?i:fila)|(?i:row))',
    'SEAT': '(?:(?:(?i:(?:el |la )?jugadora?)|(?i:player))[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+)?[abcdABCD](?!\\w)(?:(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+[-–—]|\\.)(?=[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff])|[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+:))?',
    'SEPARATOR': '(?:,|;)',
    'SPACE': '(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff])+|\n+)',
    'SQUARE': '[abcABC](?:[-–—])?[0-9]++(?!\\w)',
    'STOP': '\\.',
    'TAG': '\\[[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+\\w[\\w-]*+[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+(?:(?:(?!"(?:[^"\\\\\n]++|\\\\.)*+"\\s*\\])"(?>(?:[^"“”\\[\\\\\n]++|\\\\.|\\[(?!\\s*[\\w-]+\\s*["“„])|["“”](?!\\s*\\]))*)[“”]|[“”„](?>(?:[^"“”\\[\\\\\n]++|\\\\.|\\[(?!\\s*[\\w-]+\\s*["“„])|["“”](?!\\s*\\]))*)["“”])|"(?:[^"\\\\\n]++|\\\\.)*+")[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]*+\\]',
    'TO': '(?:(?:[-–—])?>|[-–—]|→)',
    'TO_WORD': '(?:(?i:hasta)|(?i:to)|(?i:a)(?!\\w))(?:(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*)(?:(?:(?i:(?:a|the|his|her|their|una?|la|el|su|mi))(?>(?:(?:[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]|\\\n))*))?(?:(?i:casilla)|(?i:square))|(?i:la)(?=[ \t\x0b\x0c\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff][abcABC](?:[-–—])?[0-9]++(?!\\w))))?',
}
FIRST_CHARACTERS = {
    'CHAT_PREFIX': '\t\x0b\x0c 0123456789[',
    'LINE_COMMENT': '\t\x0b\x0c #%>',
    'MARGIN': '\t\x0b\x0c *->`~',
    'PASSES': 'Pp',
    'LOSER': 'ABCDEJLPRSabcdejlprs',
    'NUMBERED_GLYPH': '$',
    'PASS': '-Pp',
    'REMARK': '(',
    'RESULT': '*01DETdet',
    'SEMICOLON_COMMENT': ';',
    'WINNER': 'ABCDEGHJLPWabcdeghjlpw',
    'ASSESSMENT': '$+-=',
    'MARKER': 'ABCRWabcrw',
    'NUMBER': '0123456789JMTjmt',
    'PLATE': 'ABRWabrw',
    'PLATE_NAMES': 'ABRWabrw',
    'BRACE_COMMENT': '{',
    'CLOSE': ')',
    'COLOUR_NAME': 'ABFLRUWabflruw',
    'FROM': 'DFdf',
    'GLYPH': '!?',
    'JOINT': ',:;AYay',
    'MARK': '#+',
    'MOVES': 'Mm',
    'ON': 'EIOSeios',
    'OPEN': '(',
    'PLATE_ROW': '-0123456789',
    'PUTS': 'CJLPcjlp',
    'RESULT_LABEL': 'Rr',
    'ROW_WORD': 'FLRflr',
    'SEAT': 'ABCDEJLPabcdejlp',
    'SEPARATOR': ',;',
    'SPACE': '\t\n\x0b\x0c ',
    'SQUARE': 'ABCabc',
    'STOP': '.',
    'TAG': '[',
    'TO': '->',
    'TO_WORD': 'AHTaht',
}
