import copy
import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mlirs

LARGE = "".join(
    f"func.func @f{number}(%a: i32) {{\n%b = arith.addi %a, %a : i32\nreturn\n}}\n" for number in range(9000)
)


def test_the_way_around_a_module(model):
    assert [op.name for op in model.walk()] == ["builtin.module", "func.func", "tosa.const", "tosa.add", "func.return"]
    main = model.symbol("main")
    (block,) = main.regions[0].blocks
    constant, add, _ = block.ops
    assert add.operands == [block.arguments[0], constant.result]
    assert (constant.result.users, constant.result.defining_op, add.parent) == ([add], constant, main)
    assert {add: 1}[next(model.walk("tosa.add"))] == 1
    assert main.attributes["sym_name"].value == "main"
    assert (add.result.type, add.result.type.element_type) == (mlirs.Type("tensor<?x3xf32>"), mlirs.Type("f32"))
    assert str(add).startswith("%1 = tosa.add %arg0, %0")


def test_ops_are_built_replaced_and_erased(model):
    add, old = next(model.walk("tosa.add")), next(model.walk("tosa.const"))
    ones = model.build("tosa.const", attributes={"values": np.ones((1, 3), np.float32)}, before=add)
    difference = model.build("tosa.sub", [add.operands[0], ones.result], before=add)
    options = {"min_val": 0, "max_val": 6.5, "nan_mode": "IGNORE"}
    clamp = model.build("tosa.clamp", [difference.result], options, after=difference)
    with pytest.raises(mlirs.Error, match="used"):
        old.erase()
    add.replace_with(clamp)
    old.erase()
    model.verify()
    assert [op.name for op in model.walk()][2:] == ["tosa.const", "tosa.sub", "tosa.clamp", "func.return"]
    assert "{max_val = 6.500000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE}" in str(clamp)


def test_an_op_is_put_after_a_value(model):
    add = next(model.walk("tosa.add"))
    absolute = model.build("tosa.abs", [add.result], after=add)
    add.result.replace_uses(absolute.result)
    assert (add.result.users, absolute.result.users[0].name) == ([absolute], "func.return")


def test_a_function_is_built_from_nothing():
    module = mlirs.parse("")
    signature = {"sym_name": "f", "function_type": "(index) -> memref<?xf32>"}
    function = module.build("func.func", attributes=signature, at_end=module.root.regions[0].blocks[0])
    body = function.regions[0].add_block(["index"])
    memory = module.build("memref.alloc", [body.arguments, []], result_types=["memref<?xf32>"], at_end=body)
    module.build("func.return", memory.results, at_end=body)
    module.verify()
    assert "memref.alloc(%arg0) : memref<?xf32>" in str(module)


def test_a_stale_or_foreign_handle_raises(model):
    add, other = next(model.walk("tosa.add")), copy.deepcopy(model)
    result = add.result
    with pytest.raises(mlirs.Error, match="another module"):
        other.build("tosa.abs", [result], before=next(other.walk("tosa.add")))
    add.replace_with(add.operands[0])
    for use in [lambda: add.name, add.erase, lambda: result.type, lambda: str(add)]:
        with pytest.raises(mlirs.Error, match="stale"):
            use()
    assert (repr(add), "tosa.add" in str(other)) == ("<stale mlirs.Operation>", True)


@pytest.mark.parametrize(
    ("name", "count", "attributes", "reason"),
    [
        ("tosa.nothing", 1, {}, "there is no op"),
        ("tosa.add", 1, {}, "operand"),
        ("tosa.abs", 1, {"axis": 1}, "has no attribute"),
        ("tosa.reduce_sum", 1, {"axis": 2**40}, "32-bit"),
        ("tosa.reduce_sum", 1, {"axis": None}, "no attribute can hold"),
    ],
)
def test_an_op_that_is_wrong_is_not_built(model, name, count, attributes, reason):
    text, add = str(model), next(model.walk("tosa.add"))
    with pytest.raises(mlirs.Error, match=reason):
        model.build(name, add.operands[:count], attributes, before=add)
    assert str(model) == text


@pytest.mark.parametrize("value", [True, -5, 0.1, "é", b"\xff", [1, "a"], {"a": [2]}, mlirs.Type("i8"), np.int32(3)])
def test_attributes_come_back_as_they_were_set(model, value):
    model.root.set_attribute("my.note", value)
    assert mlirs.parse(str(model)).root.attributes["my.note"].value == value
    model.root.remove_attribute("my.note")
    assert dict(model.root.attributes) == {}


def test_text_and_values_that_are_no_attribute(model):
    assert mlirs.Attribute("array<i32: 1, 2>").value == [1, 2]
    with pytest.raises(mlirs.Error, match="1:5: error: text follows the type"):
        mlirs.Type("i32 i32")
    endless = []
    endless.append(endless)
    with pytest.raises(mlirs.Error, match="nesting limit"):
        model.root.set_attribute("my.note", endless)


def test_python_runs_on_during_a_long_call():
    reader = threading.Thread(target=mlirs.parse, args=[LARGE])
    reader.start()
    turns = 0
    while reader.is_alive():
        turns += 1
        time.sleep(0)
    # With the GIL held, this thread would get a turn only before the call and after it.
    assert turns > 20


def test_threads_share_a_module():
    module = mlirs.parse(LARGE)
    jobs = [lambda: module.run_passes("cse"), lambda: str(module), lambda: module.symbol("f7").name] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: job(), jobs))[2] == "func.func"
    assert list(module.walk("arith.addi")) == []


def count_functions():
    return len(list(mlirs.parse(LARGE).walk("func.func")))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_of_fork_has_threads_of_its_own():
    assert count_functions() == 9000
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_functions).get(timeout=120) == 9000
