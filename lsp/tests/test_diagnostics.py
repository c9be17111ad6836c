import random
import subprocess

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

ADD = """func.func @add(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}
"""


def many_functions(count=3000):
    """More than the server reads whole after each edit."""
    body = "  %b = arith.addi %a, %a : i32 // in f{0}\n  %c = func.call @leaf(%b) : (i32) -> i32\n  return %c : i32\n"
    functions = (f"func.func @f{number}(%a: i32) -> i32 {{\n{body.format(number)}}}\n" for number in range(count))
    return "func.func private @leaf(i32) -> i32\n" + "".join(functions)


async def test_errors_come_and_go_with_edits(editor):
    assert await editor.open(ADD) == []
    assert await editor.replace("%a, %a", "%a %a") == [(1, "%a", "expected ',' in 'arith.addi', found '%a'")]
    assert await editor.replace("%a %a", "%a, %a") == []


async def test_a_broken_file_gets_every_independent_error(editor):
    text = ADD.replace("%a, %a", "%a,") + ADD.replace("@add", "@other").replace("-> i32", "-> f32")
    assert [line for line, _, _ in await editor.open(text)] == [1, 6]


async def test_a_note_points_at_its_own_place(editor):
    await editor.open(ADD + ADD)
    ((error,),) = editor.client.diagnostics.values()
    assert (error.range.start.line, error.severity) == (4, types.DiagnosticSeverity.Error)
    assert [note.location.range.start.line for note in error.related_information] == [0]


async def test_columns_count_utf16_units(editor):
    line = 'func.func @f() attributes {a = "😀é"} { return %missing : i32 }'
    assert [marked for _, marked, _ in await editor.open(line)] == ["%missing"]
    assert await editor.replace(" %missing : i32", "") == []


@pytest.mark.parametrize("saved", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"), str.rstrip])
async def test_files_as_editors_save_them(editor, saved):
    assert await editor.open(saved(ADD)) == []
    assert await editor.definition("%|a, ") == (0, "%a")
    assert [each[:2] for each in await editor.replace("return %b", "return %z")] == [(2, "%z")]


async def test_each_part_stands_alone(editor):
    assert await editor.open(f"#one = 1\n{ADD}// -----\n{ADD}") == []
    found = await editor.replace("// -----\n", "// -----\nmodule attributes {a.b = #one} {}\n")
    assert found == [(6, "#one", "undefined symbol alias id 'one'")]


async def test_closing_takes_the_diagnostics_away(editor):
    assert await editor.open("nonsense") != []
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.document))
    assert await editor.diagnostics() == []
    with pytest.raises(JsonRpcException, match="not open"):
        await editor.outline()


async def test_an_editor_may_send_the_whole_text(editor):
    await editor.open("// é\n" + ADD)
    for text, lines in [("// è\n" + ADD.replace("addi", "addf"), [2]), ("", []), (ADD, [])]:
        editor.send(text, types.TextDocumentContentChangeWholeDocument(text))
        assert [line for line, _, _ in await editor.diagnostics()] == lines


async def test_a_large_file_keeps_its_other_errors_while_one_function_is_edited(editor):
    await editor.open(many_functions().replace("%a : i32 // in f2000\n", "%x : i32\n"))
    far = (10002, "%x", "use of undeclared SSA value name '%x'")
    assert editor.shown() == [far]
    near = await editor.replace("%a : i32 // in f7\n", "%y : i32 // in f7\n\n")
    assert near == [(37, "%y", far[2].replace("%x", "%y")), (10003, *far[1:])]
    assert await editor.replace("%y", "%a") == [(10003, *far[1:])]
    assert await editor.replace("%x", "%a") == []


async def test_the_callers_in_a_large_file_are_checked_after_a_pause(editor):
    await editor.open(many_functions())
    assert await editor.replace("@leaf(i32)", "@leaf(f32)") == []
    assert len(await editor.diagnostics()) == 500


async def test_a_request_waits_for_the_reading_of_a_large_file(editor):
    await editor.open(many_functions())
    editor.send_edit("func.func private", "\n\nfunc.func private")
    assert await editor.definition("// in f2999\n  %c = func.call @le|af") == (2, "@leaf")


@pytest.mark.parametrize("around", ["{}", "module {{\n{}}}\n", "module {{\n}}\n// -----\n{}"])
async def test_the_quick_answer_is_that_of_the_whole_reading(editor, around):
    await editor.open(around.format(many_functions(2200)))
    edits = [
        ("// in f{}\n", "// in f{}\n  %z = arith.addi %a\n"),
        ("// in f{}\n", "// in f{}\n  %z = func.call @f5(%a, %a) : (i32, i32) -> i32\n"),
        ("// in f{}\n", "// in f{}\n  %z = func.call @f6(%a) : (i32) -> i32\n"),
        ("func.func @f{}(", "func.func @g() {{\n}}\nfunc.func @f{}("),
        ("@f{}(%a: i32)", "@f{}(%a: f32)"),
    ]
    numbers = random.Random(19).sample(range(10, 2200), len(edits))
    for (old, new), number in zip(edits, numbers, strict=True):
        old, new = old.format(number), new.format(number)
        quick = await editor.replace(old, new)
        await editor.hover("|func.func")
        assert quick == editor.shown()
        assert await editor.replace(new, old) == []


async def test_no_text_stops_the_server(editor):
    pieces = [
        *ADD.split(" "),
        "^bb",
        "#a",
        "!t",
        '"',
        "@",
        "{",
        "}",
        "\n",
        "\r",
        "😀",
        "// -----",
        "::",
        "\\",
        "=",
        "%",
    ]
    chance = random.Random(19)
    await editor.open(ADD)
    for _ in range(150):
        start = chance.randrange(len(editor.text))
        text = editor.text[:start] + chance.choice(pieces) + editor.text[start + chance.randrange(3) :]
        editor.send(text, types.TextDocumentContentChangeWholeDocument(text))
        cut = chance.randrange(len(text))
        place = f"{text[:cut]}|{text[cut:]}"
        await editor.hover(place), await editor.definition(place), await editor.completions(place)
        await editor.outline()
    editor.send(ADD, types.TextDocumentContentChangeWholeDocument(ADD))
    assert await editor.definition("return %|b") == (1, "%b")


def test_an_editor_that_goes_away_ends_the_server():
    run = subprocess.run(["mlirs-lsp"], input=b"", capture_output=True, timeout=60, check=False)
    assert (run.returncode, run.stdout) == (1, b"")
