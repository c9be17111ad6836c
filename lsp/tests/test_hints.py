import pytest

MODEL = """func.func @main(%x: tensor<4x8xf32>) -> tensor<?x?xf32> {
  %a = tosa.abs %x : (tensor<4x8xf32>) -> tensor<?x?xf32>
  %s = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %s : tensor<?x?xf32>
}
"""


async def test_a_value_shows_its_type_and_what_can_be_inferred(editor):
    await editor.open(MODEL)
    assert "%x: tensor<4x8xf32>\n// argument 0 of a block in func.func" in await editor.hover("abs %|x")
    assert await editor.hover("return %|s") == (
        "```mlir\n%s: tensor<?x?xf32>, inferred as tensor<4x1xf32>\n// a result of tosa.reduce_sum\n```"
    )


async def test_an_op_shows_its_form_even_with_a_syntax_error(editor):
    await editor.open("func.func @f(%a: i32) {\n  %b = arith.addi %a, %a : i32\n  return\n}")
    hover = await editor.hover("arith.ad|di")
    assert "arith.addi %lhs, %rhs" in hover and "result: i32" in hover
    assert await editor.replace("%a, %a", "%a,") != []
    assert "arith.addi %lhs, %rhs" in await editor.hover("arith.ad|di")


async def test_a_symbol_shows_its_type(editor):
    await editor.open(MODEL)
    assert "func.func @main : (tensor<4x8xf32>) -> tensor<?x?xf32>" in await editor.hover("@ma|in")


async def test_text_from_the_file_cannot_leave_its_block_of_code(editor):
    await editor.open('#a = "``` [link](x)"')
    assert await editor.hover("#|a") == '````mlir\n#a = "``` [link](x)"\n````'


async def test_completion_replaces_the_whole_name(editor):
    await editor.open(MODEL.replace("tosa.abs", "tosa.ab"))
    items = {item.label: item for item in await editor.completions("tosa.ab|")}
    assert editor.text_of(items["tosa.abs"].text_edit.range) == "tosa.ab"
    assert all(label.startswith("tosa.") for label in items)


@pytest.mark.parametrize(
    ("line", "has_ops"),
    [("  |", True), ("%a, %b:2 = ar|", True), ('%a = "|', True), ("%a = arith.addi |", False), ("// |", False)],
)
async def test_op_names_come_only_where_an_op_can_start(editor, line, has_ops):
    await editor.open(f"func.func @f() {{\n{line.replace('|', '')}\n}}")
    assert ("arith.addi" in [item.label for item in await editor.completions(f"\n{line}\n")]) == has_ops
