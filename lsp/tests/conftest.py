"""An editor for the tests: pytest-lsp's client, talking to the `mlirs-lsp` that is on the path."""

import asyncio
import re

import pytest
import pytest_lsp
from lsprotocol import types

URI = "file:///typing.mlir"
TIMEOUT_S = 120


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


class Editor:
    """Keeps its own copy of one file. In the text of a `place`, a `|` marks the cursor."""

    def __init__(self, client):
        self.client, self.text, self.version = client, "", 0
        self.document = types.TextDocumentIdentifier(URI)

    async def open(self, text):
        self.text = text
        item = types.TextDocumentItem(URI, "mlir", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics()

    async def replace(self, old, new):
        self.send_edit(old, new)
        return await self.diagnostics()

    def send_edit(self, old, new):
        start = self.text.index(old)
        span = types.Range(self.position(start), self.position(start + len(old)))
        self.send(self.text.replace(old, new, 1), types.TextDocumentContentChangePartial(span, new))

    def send(self, text, change):
        self.text, self.version = text, self.version + 1
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=URI)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def diagnostics(self):
        """The next that are published: each as its line, the text that it marks, and its first line."""
        await asyncio.wait_for(self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), TIMEOUT_S)
        return self.shown()

    def shown(self):
        found = self.client.diagnostics[URI]
        return [(each.range.start.line, self.text_of(each.range), each.message.split("\n")[0]) for each in found]

    def position(self, offset):
        lines = re.split(r"\r\n|\r|\n", self.text[:offset])
        return types.Position(len(lines) - 1, utf16_length(lines[-1]))

    def offset(self, position):
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", self.text)
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(map(len, lines[: position.line])) + len(before)

    def text_of(self, span):
        return self.text[self.offset(span.start) : self.offset(span.end)]

    def at(self, place):
        offset = self.text.index(place.replace("|", "")) + place.index("|")
        return {"text_document": self.document, "position": self.position(offset)}

    async def hover(self, place):
        hover = await self.client.text_document_hover_async(types.HoverParams(**self.at(place)))
        return hover and hover.contents.value

    async def definition(self, place):
        found = await self.client.text_document_definition_async(types.DefinitionParams(**self.at(place)))
        return found and (found.range.start.line, self.text_of(found.range))

    async def references(self, place, with_definition=True):
        asked = types.ReferenceParams(context=types.ReferenceContext(with_definition), **self.at(place))
        return [each.range.start.line for each in await self.client.text_document_references_async(asked)]

    async def renamed(self, place, name):
        """The text that the rename would leave."""
        edit = await self.client.text_document_rename_async(types.RenameParams(new_name=name, **self.at(place)))
        text = self.text
        for each in reversed(edit.changes[URI]):
            text = text[: self.offset(each.range.start)] + each.new_text + text[self.offset(each.range.end) :]
        return text

    async def completions(self, place):
        return await self.client.text_document_completion_async(types.CompletionParams(**self.at(place))) or []

    async def outline(self):
        return await self.client.text_document_document_symbol_async(types.DocumentSymbolParams(self.document))


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=["mlirs-lsp", "--stdio"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(pytest_lsp.client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client):
    return Editor(client)
