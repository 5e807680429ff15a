from io import BytesIO

import pytest

from plank._files.legacy import doubtful_word

WESTERN = """Málaga ÁLVARO NÚÑEZ Íñigo Á. ¿Qué? ¡Ánimo! «así» “bien” 1º 2ª 4ºB 3.º Nº 5 Mª ½-½ Groß
à l’été créée col·legi ações Ra8–a6 sí…no 20° 5€ Søren Þór pingüino año\xa0nuevo —dijo— JoséLuis"""
OTHERS = {
    "gbk": "王 李 张 陈 王伟 李娜 北京",
    "shift_jis": "山田 田中 林 伊藤 渡辺 中村 東京 さくら 原 堀",
    "cp1251": "Иван Ян Ли Пётр Москва",
    "big5": "王 林 陳 台北",
    "euc_kr": "김 서울",
    "cp1253": "Νίκος",
    "cp1250": "Łukasz Wałęsa",
}


def doubt(text, encoding):
    return doubtful_word(BytesIO(f'[Event "x"]\n[PlayerA "{text}"]\n'.encode(encoding)))


def test_western_words_are_believed():
    assert doubt(WESTERN, "cp1252") is None


@pytest.mark.parametrize("encoding", OTHERS)
def test_other_names_are_doubted(encoding):
    for name in OTHERS[encoding].split():
        assert doubt(name, encoding).line == 2, name
        assert doubt(name, "utf-8") is doubt(name, "utf-16") is None
