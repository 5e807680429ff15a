"""Which files that are not UTF-8 may be rewritten, and lines that could be read in two ways."""

import pytest

from support import codes, out, run

WESTERN = """Málaga ÁLVARO NÚÑEZ Íñigo Á. ¿Qué? ¡Ánimo! «así» “bien” 1º 2ª 4ºB 3.º Nº 5 Mª ½-½ Groß
à l’été créée col·legi ações Ra8–a6 sí…no 20° 5€ Søren Þór pingüino año\xa0nuevo —dijo— JoséLuis
“I resign” —I …? (“x+y!”) ”. …”"""
OTHERS = {
    "gbk": "王 李 张 陈 王伟 李娜 北京",
    "shift_jis": "山田 田中 林 伊藤 中村 東京 さくら 原 渡辺 堀 岡田 谷 南",
    "cp1251": "Иван Ян Ли Пётр Москва",
    "big5": "王 陳 台北 張 劉",
    "euc_kr": "김 서울",
    "cp1253": "Νίκος",
    "cp1250": "Łukasz Wałęsa Michał Bąk Żaneta Woźniak Bożena",
    "cp850": "José María Núñez Ángel Raúl Begoña Inés Ramón",
    "mac_roman": "José Inés",
}


def formatted(path, text, encoding, status):
    path.write_bytes(f'[Event "x"]\n{{{text}}} RBW:Bb12'.encode(encoding))
    return run("fmt", path, status=status).stderr


@pytest.mark.parametrize("text", [WESTERN, "“A” contra ‘B’", "4ºB, 4ºA y 3ºC", "½-½ " * 200])
def test_western_words_are_rewritten(tmp_path, text):
    formatted(tmp_path / "a", text, "cp1252", 0)
    assert text.strip() in (tmp_path / "a").read_text("utf-8")


@pytest.mark.parametrize("encoding", OTHERS)
def test_other_names_are_left(tmp_path, encoding):
    for name in OTHERS[encoding].split():
        assert "as Windows-1252 line 2 has" in formatted(tmp_path / "a", name, encoding, 1)
        for sure in ("utf-8", "utf-16"):
            formatted(tmp_path / "a", name, sure, 0)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_a_line_is_windows_1252_as_a_whole(start):
    """Alone, the bytes of É» would pass for UTF-8."""
    data = start + "{«JOSÉ»} RBW:Bb12 Ra12 *".encode("cp1252")
    assert "«JOSÉ»" in out("convert", input=data)
    fixed = run("validate", "--fix", input=data.replace(b"Ra12", b"R12a"), status=None)
    assert fixed.stdout_bytes == data


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_the_byte_order_is_found(encoding, mark):
    data = f"{mark}1º RBW:Bb12 {{año}} *".encode(encoding)
    for args in ([], ["--encoding", encoding[:6]]):
        assert "{año}" in out("convert", *args, input=data)


@pytest.mark.parametrize("comment", ["{\0}", "{\0\0}", "{a\0}"])
def test_a_nul_at_the_start_does_not_make_utf16(comment):
    assert out("convert", input=f"{comment} RBW:Bb12 *").startswith(comment)


def test_half_a_unit_of_utf16_is_an_error():
    assert codes("RBW:Bb12 Ra12".encode("utf-16")[:-1]) == ["encoding"]
