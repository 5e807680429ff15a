"""The server on standard input and output. It passes each request to the module that answers it."""

import logging
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from threading import Event
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import unquote

from lsprotocol import types
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from plank import __version__
from plank._messages import ENGLISH, Locale, best_match, system_locale

from . import actions, outline
from .actions import diagnostics
from .buffer import Buffer
from .colouring import LEGEND, Colouring
from .completion import completions
from .document import Document
from .hover import hover


class _OpenFile(NamedTuple):
    document: Document
    colouring: Colouring


class _Protocol(LanguageServerProtocol):
    """Passes changes to the server, and not to the copy of the text that pygls would keep."""

    _server: "Server"

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._server.open(params.text_document)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self._server.change(params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._server.close(params.text_document.uri)


class Server(LanguageServer):
    def __init__(self, chosen_locale: Locale | None) -> None:
        super().__init__("plank", __version__, protocol_cls=_Protocol)
        self._chosen_locale = chosen_locale
        self._locale = ENGLISH
        self._files: dict[str, _OpenFile] = {}

        self.feature(types.INITIALIZE)(lambda params: self._choose_locale(params.locale))
        self.feature(types.CODE_ACTION_RESOLVE)(lambda action: self._with_edit(action))
        triggers = types.CompletionOptions(trigger_characters=["[", ":"])
        kinds = types.CodeActionOptions([actions.QUICK_FIX, actions.FIX_ALL], resolve_provider=True)
        self._answer(types.TEXT_DOCUMENT_HOVER, self._hover)
        self._answer(types.TEXT_DOCUMENT_COMPLETION, self._completion, triggers)
        self._answer(types.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, kinds)
        self._answer(
            types.TEXT_DOCUMENT_FORMATTING, lambda file, params: actions.formatting(file.document)
        )
        self._answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, self._symbols)
        self._answer(
            types.TEXT_DOCUMENT_FOLDING_RANGE,
            lambda file, params: list(outline.folds(file.document, self._locale)),
        )
        self._answer(
            types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL,
            lambda file, params: file.colouring.whole(),
            LEGEND,
        )
        self._answer(
            types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA,
            lambda file, params: file.colouring.since(params.previous_result_id),
            LEGEND,
        )
        self._answer(
            types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE,
            lambda file, params: file.colouring.within(params.range),
            LEGEND,
        )

    def _answer(
        self, method: str, answer: Callable[[_OpenFile, Any], object], options: object = None
    ) -> None:
        """Register a request about one file. If that is not open, the answer is null."""

        def handler(params: Any) -> object:
            file = self._files.get(params.text_document.uri)
            return answer(file, params) if file else None

        self.feature(method, options)(handler)

    def _choose_locale(self, of_editor: str | None) -> None:
        asked = self._chosen_locale or best_match([of_editor or ""])
        self._locale = asked or system_locale() or ENGLISH

    def _editor_has(self, capability: str) -> Any:
        """Empty if the editor says nothing of it."""
        found: Any = self.client_capabilities.text_document
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found or ()

    # Keeping up with the text

    def open(self, item: types.TextDocumentItem) -> None:
        name = unquote(item.uri.rpartition("/")[2])
        document = Document(name, Buffer(item.text, self.workspace.position_codec))
        self._files[item.uri] = _OpenFile(document, Colouring(document))
        self._publish(item.uri, item.version)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if file := self._files.get(params.text_document.uri):
            file.document.change(params.content_changes)
            self._publish(params.text_document.uri, params.text_document.version)

    def close(self, uri: str) -> None:
        self._files.pop(uri, None)
        self._publish(uri, None)

    def _publish(self, uri: str, version: int | None) -> None:
        file = self._files.get(uri)
        found = diagnostics(file.document, self._locale) if file else []
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    # Answers

    def _hover(self, file: _OpenFile, params: types.HoverParams) -> types.Hover | None:
        in_markdown = types.MarkupKind.Markdown in self._editor_has("hover.content_format")
        offset = file.document.buffer.offset(params.position)
        return hover(file.document, offset, self._locale, in_markdown)

    def _completion(self, file: _OpenFile, params: types.CompletionParams) -> types.CompletionList:
        offset = file.document.buffer.offset(params.position)
        # Incomplete, so that the editor asks again: the next letter may show a sentence.
        return types.CompletionList(True, completions(file.document, offset, self._locale))

    def _code_actions(
        self, file: _OpenFile, params: types.CodeActionParams
    ) -> list[types.CodeAction]:
        def is_wanted(kind: str) -> bool:
            only = params.context.only
            return not only or any(f"{kind}.".startswith(each + ".") for each in only)

        document, uri = file.document, params.text_document.uri
        found: list[types.CodeAction] = []
        if is_wanted(actions.QUICK_FIX):
            start, end = map(document.buffer.offset, (params.range.start, params.range.end))
            found += actions.quick_fixes(document, uri, (start, end), self._locale)
        if is_wanted(actions.FIX_ALL) and (action := actions.fix_all(document, uri, self._locale)):
            will_ask = "edit" in self._editor_has("code_action.resolve_support.properties")
            found.append(action if will_ask else self._with_edit(action))
        return found

    def _with_edit(self, action: types.CodeAction) -> types.CodeAction:
        uri = str(action.data)
        if action.kind == actions.FIX_ALL and (file := self._files.get(uri)):
            action.edit = types.WorkspaceEdit(changes={uri: actions.safe_edits(file.document)})
        return action

    def _symbols(
        self, file: _OpenFile, params: types.DocumentSymbolParams
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        symbols = list(outline.symbols(file.document, self._locale))
        if self._editor_has("document_symbol.hierarchical_document_symbol_support"):
            return symbols
        uri = params.text_document.uri
        return [
            types.SymbolInformation(types.Location(uri, each.range), each.name, each.kind)
            for each in symbols
        ]


class _Reader:
    """An editor may send a file's bytes as they are, and pygls would drop the whole message."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def readline(self) -> bytes:
        return self._stream.readline()

    def read(self, n: int) -> bytes:
        text = self._stream.read(n).decode("utf-8", "surrogateescape")
        return text.encode("utf-8", "surrogatepass")


class _Writer(StdoutWriter):
    def close(self) -> None:
        """Standard output stays open, since plank flushes it on the way out."""


def serve(chosen_locale: Locale | None) -> None:
    """Answer until the input ends. If the editor says to exit, this raises `SystemExit`."""
    logging.getLogger("pygls").setLevel(logging.ERROR)  # It warns of every cancelled request.
    server = Server(chosen_locale)
    server.protocol.set_writer(_Writer(sys.stdout.buffer))
    # pygls's own `start_io` reads in a thread, which keeps Ctrl-C from ending the program.
    with redirect_stdout(sys.stderr):
        run(Event(), _Reader(sys.stdin.buffer), server.protocol, None, server.report_server_error)
