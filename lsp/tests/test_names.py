import pytest
from pygls.exceptions import JsonRpcException

TEXT = """#map = affine_map<(d0) -> (d0 + 1)>
!word = i32
func.func private @pair() -> (!word, f32)
func.func @first(%x: !word, %c: i1, %i: index) -> !word {
  %p:2 = func.call @pair() : () -> (!word, f32) // not @pair, %x or #map
  %j = affine.apply #map(%i)
  cf.cond_br %c, ^next(%x : !word), ^next(%p#0 : !word)
^next(%y: !word):
  %f = arith.negf %p#1 : f32
  return %y : !word
}
func.func @second(%x: i32) -> i32 attributes {a.b = @inner::@pair, a.c = "@pair"} {
  cf.br ^next
^next:
  return %x : i32
}
module @inner {
  "func.func"() <{sym_name = "pair", sym_visibility = "private", function_type = () -> ()}> ({}) : () -> ()
}
"""


@pytest.fixture
async def opened(editor):
    assert await editor.open(TEXT) == []
    return editor


@pytest.mark.parametrize(
    ("place", "definition", "lines"),
    [
        ("^next(%|x", (3, "%x"), [3, 6]),
        ("return %x|", (11, "%x"), [11, 14]),
        ("negf |%p", (4, "%p"), [4, 6, 8]),
        ("return %|y", (7, "%y"), [7, 9]),
        ("%c, ^n|ext", (7, "^next"), [6, 6, 7]),
        ("^ne|xt:", (13, "^next"), [12, 13]),
        ("call @p|air", (2, "@pair"), [2, 4]),
        ("@inner::@p|air", (17, '"pair"'), [11, 17]),
        ('sym_name = "p|air"', (17, '"pair"'), [11, 17]),
        ("@in|ner::", (16, "@inner"), [11, 16]),
        ("apply #m|ap", (0, "#map"), [0, 5]),
        ("%y : !w|ord", (1, "!word"), [1, 2, 3, 3, 4, 6, 6, 7, 9]),
    ],
)
async def test_definition_and_references(opened, place, definition, lines):
    assert await opened.definition(place) == definition
    assert await opened.references(place) == lines
    assert len(await opened.references(place, with_definition=False)) == len(lines) - 1


@pytest.mark.parametrize("place", ["not @p|air", '"@p|air"', "arith.ne|gf", "-> i|32"])
async def test_other_text_is_no_name(opened, place):
    assert await opened.definition(place) is None


@pytest.mark.parametrize(
    ("place", "name", "changes"),
    [
        ("%|p:2", "both", [("%p:", "%both:"), ("%p#", "%both#")]),
        ("@second(%|x", "%y", [("(%x: i32", "(%y: i32"), ("return %x", "return %y")]),
        ("br ^n|ext\n", "end", [("^next\n^next:", "^end\n^end:")]),
        ("#m|ap =", "#step", [("#map =", "#step ="), ("#map(", "#step(")]),
        ("call @p|air", "@two", [("@pair()", "@two()")]),
        ("::@p|air", 'a "b"', [("::@pair", '::@"a \\22b\\22"'), ('"pair"', '"a \\22b\\22"')]),
    ],
)
async def test_rename(opened, place, name, changes):
    expected = TEXT
    for old, new in changes:
        expected = expected.replace(old, new)
    assert await opened.renamed(place, name) == expected
    assert await opened.replace(TEXT, expected) == []


@pytest.mark.parametrize(
    ("place", "name", "reason"),
    [
        ("%|j =", "x", "%x is taken"),
        ("%|j =", "a b", "no name"),
        ("%|j =", "", "no name"),
        ("#m|ap =", "a.b", "no name"),
        ("call @p|air", "second", "@second is taken"),
        ("arith.ne|gf", "x", "nothing"),
    ],
)
async def test_a_rename_that_would_break_the_file_is_refused(opened, place, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        await opened.renamed(place, name)


async def test_a_value_may_take_the_name_of_one_in_another_loop(editor):
    await editor.open("func.func @f(%n: index) {\naffine.for %i = 0 to 4 {}\naffine.for %j = 0 to 4 {}\nreturn\n}")
    assert (await editor.renamed("%|j", "i")).count("for %i") == 2
    with pytest.raises(JsonRpcException, match="taken"):
        await editor.renamed("%|j", "n")


async def test_a_symbol_that_an_alias_names_is_not_renamed_in_half(editor):
    await editor.open("#f = @f\nmodule @m {\nfunc.func private @f()\nfunc.func private @g() attributes {a.b = #f}\n}")
    with pytest.raises(JsonRpcException, match="alias"):
        await editor.renamed("private @|f", "h")


async def test_names_in_a_broken_file(opened):
    assert await opened.replace("%p#1 : f32", "%p#1 %x : f32") != []
    assert await opened.definition("%p#1 %|x") == (3, "%x")
    assert await opened.definition("call @p|air") == (2, "@pair")
    assert "%index" in await opened.renamed("%|i: index", "index")
    with pytest.raises(JsonRpcException, match="syntax error"):
        await opened.renamed("@first(%|x", "z")


async def test_names_stay_in_their_part(editor):
    await editor.open(f"{TEXT}// -----\n{TEXT.replace('apply #map', 'apply  #map')}")
    assert await editor.references("apply  #m|ap") == [20, 25]
    assert await editor.references("call @p|air") == [2, 4]


async def test_outline(opened):
    await opened.replace("!word = i32", '!word = i32\n#loc = loc("a":1:1)')
    tree = [(each.name, [inner.name for inner in each.children or []]) for each in await opened.outline()]
    assert tree == [("#map", []), ("!word", []), ("pair", []), ("first", []), ("second", []), ("inner", ['"pair"'])]
    assert (await opened.outline())[4].detail == "(i32) -> i32"
