"""The real server, through a real client library."""

import json
import re
import sys
from contextlib import asynccontextmanager
from random import Random

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from support import COMMAND, ENVIRONMENT, SOUND, WON, out, run, spawn

pytestmark = pytest.mark.slow

URI = "file:///games.plank"
FILE = types.TextDocumentIdentifier(URI)
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(9999, 0))


@asynccontextmanager
async def editor(*options, encoding="utf-16", locale=None, like="neovim", **variables):
    config = ClientServerConfig([*COMMAND, "lsp", *options], server_env=ENVIRONMENT | variables)
    client = await config.start()
    capabilities = client_capabilities(like) if like else types.ClientCapabilities()
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    try:
        answer = await client.initialize_session(
            types.InitializeParams(capabilities, locale=locale)
        )
        assert answer.capabilities.position_encoding == encoding
        client.legend = answer.capabilities.semantic_tokens_provider.legend.token_types
        yield client
        assert client.messages == []
    finally:
        await client.shutdown_session()
        await client.stop()


async def diagnosed(client):
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return list(client.diagnostics[URI])


async def show(client, text):
    item = types.TextDocumentItem(URI, "plank", 1, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    return await diagnosed(client)


async def change(client, edits):
    changes = [types.TextDocumentContentChangePartial(e.range, e.new_text) for e in edits[::-1]]
    file = types.VersionedTextDocumentIdentifier(2, URI)
    client.text_document_did_change(types.DidChangeTextDocumentParams(file, changes))
    return await diagnosed(client)


async def code_actions(client, place, only=None):
    params = types.CodeActionParams(FILE, place, types.CodeActionContext([], only))
    return await client.text_document_code_action_async(params)


async def formatting(client):
    params = types.DocumentFormattingParams(FILE, types.FormattingOptions(4, True))
    return await client.text_document_formatting_async(params)


async def whole_tokens(client):
    return await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(FILE))


def offset(text, position, encoding="utf-16"):
    start = [0, *(found.end() for found in re.finditer("\n", text))][position.line]
    name, size = CODECS[encoding]
    return start + len(text[start:].encode(name)[: position.character * size].decode(name))


def covered(text, place, encoding):
    return text[offset(text, place.start, encoding) : offset(text, place.end, encoding)]


def edited(text, edits):
    for edit in edits[::-1]:
        start, end = offset(text, edit.range.start), offset(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


def coloured(client, text, data, encoding):
    line = column = 0
    for lines, step, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + lines, step if lines else column + step
        place = types.Range(types.Position(line, column), types.Position(line, column + length))
        yield covered(text, place, encoding), client.legend[kind]


@pytest.mark.asyncio
@pytest.mark.parametrize("encoding", CODECS)
async def test_ranges_after_an_emoji_with_crlf_and_a_byte_order_mark(encoding):
    text = '\ufeff{😀ñ\u2028} 1. RBW:Wb12 * [Event "😀"] RBW:b12 *\r\n\r\n1. RBW:Bb12 {a\r\n😀} 2. Wa12 1-0\r\n'  # fmt: skip
    async with editor(encoding=encoding) as client:
        found = await show(client, text)
        assert [(each.code, covered(text, each.range, encoding)) for each in found] == [
            ("wrong-colour", "RBW:Wb12"),
            ("wrong-colour", "Wa12"),
        ]
        tokens = await whole_tokens(client)
        assert list(coloured(client, text, tokens.data, encoding)) == [
            *[("{😀ñ\u2028}", "comment"), ("1.", "number"), ("RBW:Wb12", "function")],
            *[("*", "keyword"), ('[Event "😀"]', "property"), ("RBW:b12", "function")],
            *[("*", "keyword"), ("1.", "number"), ("RBW:Bb12", "function"), ("{a", "comment")],
            *[("😀}", "comment"), ("2.", "number"), ("Wa12", "function"), ("1-0", "keyword")],
        ]
        place = found[1].range
        offers = await client.text_document_completion_async(
            types.CompletionParams(FILE, place.end)
        )
        assert {covered(text, item.text_edit.range, encoding) for item in offers.items} == {"Wa12"}

        fixes = [(await code_actions(client, each.range))[0] for each in found]
        assert await change(client, [fix.edit.changes[URI][0] for fix in fixes]) == []
        board = await client.text_document_hover_async(types.HoverParams(FILE, place.start))
        assert board.range.end == place.end
        assert board.contents.value.startswith("```text\n")
        assert "Last move: 2. " in board.contents.value


@pytest.mark.asyncio
@pytest.mark.parametrize("like", ["visual-studio-code", None])
async def test_fix_all_then_format_and_list(like):
    text = "[Event Club]\r\n[PlayerA Ana]\r\n\r\n" + WON.lower() + "\r\n"
    async with editor(like=like) as client:
        assert len(await show(client, text)) == 2
        assert not await formatting(client)
        (action,) = await code_actions(client, EVERYWHERE, ["source.fixAll"])
        assert (action.edit is None) == bool(like)
        action = await client.code_action_resolve_async(action) if like else action
        mended = edited(text, action.edit.changes[URI])
        assert mended == out("validate", "--fix", input=text) != text
        assert await change(client, action.edit.changes[URI]) == []
        assert not await code_actions(client, EVERYWHERE)
        tidy = out("fmt", "--line-ending", "keep", input=mended)
        assert edited(mended, await formatting(client)) == tidy

        games = await client.text_document_document_symbol_async(types.DocumentSymbolParams(FILE))
        assert [each.name for each in games] == ["Game 1: Ana - ? (1-0)"]
        folds = await client.text_document_folding_range_async(types.FoldingRangeParams(FILE))
        assert [(each.start_line, each.end_line) for each in folds] == [(0, 3)]


@pytest.mark.asyncio
async def test_tokens_by_range_and_by_change_then_closing():
    async with editor() as client:
        await show(client, SOUND * 3)
        before = await whole_tokens(client)
        line = types.Range(types.Position(8, 0), types.Position(8, 0))
        part = await client.text_document_semantic_tokens_range_async(
            types.SemanticTokensRangeParams(FILE, line)
        )
        assert list(part.data) == [5, *before.data[1 : len(before.data) // 3]]
        assert await change(client, [types.TextEdit(line, "{new} x ")])
        delta = await client.text_document_semantic_tokens_full_delta_async(
            types.SemanticTokensDeltaParams(FILE, before.result_id)
        )
        data, (edit,) = list(before.data), delta.edits
        data[edit.start : edit.start + edit.delete_count] = edit.data
        assert data == list((await whole_tokens(client)).data) != list(before.data)

        client.text_document_did_close(types.DidCloseTextDocumentParams(FILE))
        assert await diagnosed(client) == []
        assert await whole_tokens(client) is None


@pytest.mark.asyncio
@pytest.mark.parametrize(
    ("options", "settings", "language"),
    [
        (["--lang", "es"], {"PLANK_LANG": "en", "locale": "en"}, "es"),
        ([], {"PLANK_LANG": "en", "locale": "es"}, "en"),
        ([], {"locale": "es-419"}, "es"),
        (["--stdio"], {"locale": "es"}, "es"),
        ([], {"locale": "en-GB", "LANG": "es_ES.UTF-8"}, "en"),
        ([], {"locale": "fr", "LANG": "es_ES.UTF-8"}, "es"),
    ],
)
async def test_the_language(options, settings, language):
    expected = out("validate", "--format", "json", "--lang", language, input="Ra1", status=1)
    async with editor(*options, **settings) as client:
        (found,) = await show(client, "Ra1")
        assert found.message.split("\n")[0] == json.loads(expected)["message"]


@pytest.mark.asyncio
async def test_half_typed_and_binary_text():
    rng, game = Random(1), '[Event "x"]\n1. RBW:Bb12 {c} (1. RBW:Ra12) 1-0'
    texts = [game[:end] for end in range(0, len(game), 3)]
    texts += [rng.randbytes(200).decode("latin-1"), "\0\ud83d 1. Ra1", "(" * 3000, "[{", 'move\n"']
    async with editor() as client:
        for text in texts:
            await show(client, text)
            for at in types.Position(0, 2), types.Position(1, 99), types.Position(99, 99):
                await client.text_document_hover_async(types.HoverParams(FILE, at))
                await client.text_document_completion_async(types.CompletionParams(FILE, at))
            await code_actions(client, EVERYWHERE)
            await formatting(client)
            await whole_tokens(client)
            await client.text_document_document_symbol_async(types.DocumentSymbolParams(FILE))
        assert await show(client, SOUND) == []


@pytest.mark.parametrize(("ending", "status"), [(["shutdown", "exit"], 0), (["exit"], 1), ([], 0)])
def test_only_the_protocol_is_printed_even_for_bytes_that_are_no_text(ending, status):
    item = {"uri": URI, "languageId": "plank", "version": 1, "text": "{BAD} *"}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        *({"method": name} | ({"id": 2} if name == "shutdown" else {}) for name in ending),
    ]
    bodies = [json.dumps({"jsonrpc": "2.0"} | each).encode() for each in messages]
    bodies = [body.replace(b"BAD", b"\xff") for body in bodies]
    server = spawn("lsp")
    printed, complaints = server.communicate(
        b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies), 60
    )
    before, *answers = re.split(rb"Content-Length: \d+\r\nContent-Type: .*\r\n\r\n", printed)
    assert (before, complaints, server.returncode) == (b"", b"", status)
    (found,) = list(map(json.loads, answers))[1]["params"]["diagnostics"]
    assert (found["code"], found["range"]["start"]["character"]) == ("encoding", 1)


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert 'pip install ".[lsp]"' in run("lsp", status=2).stderr
