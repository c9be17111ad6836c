"""The programs that scaling.py grows."""

from dataclasses import dataclass, replace
from string import Template


@dataclass(frozen=True)
class Program:
    """In `item`, $n counts from 0 and $next from 1. Around the items, $n is their number."""

    name: str
    count: int
    before: str
    item: str
    after: str = ""

    def text(self, count: int) -> str:
        item = Template(self.item + "\n")
        items = "".join(item.substitute(n=n, next=n + 1, hex=f"{n:016X}" * 16) for n in range(count))
        return Template(self.before).substitute(n=count) + items + Template(self.after).substitute(n=count)


def wide_and_long(count: int, head: str, step: str, tail: str, before: str = "", after: str = "") -> list[Program]:
    """Many functions of one step, and one function of many. A step makes %v$next from %v$n."""
    one_step = Template(f"{head}\n{step}\n").safe_substitute(n=0, next=1) + Template(tail).safe_substitute(n=1)
    return [
        Program("functions", count, before, one_step.replace("@main", "@main$n"), after),
        Program("ops in a function", count, f"{before}{head}\n", step, tail + after),
    ]


FUNCTION, RETURN = "func.func @f(%v0: index) {\n", "return\n}"
TEXT_SHAPES = [
    Program("functions", 50_000, "", "func.func @f$n(%a: i32) -> i32 { return %a : i32 }"),
    Program("ops in a block", 50_000, FUNCTION, "%v$next = arith.addi %v$n, %v0 : index", RETURN),
    Program("blocks", 50_000, FUNCTION, "cf.br ^b$n\n^b$n:", RETURN),
    Program("distinct types", 50_000, FUNCTION, "ub.poison : tensor<${n}xf32>", RETURN),
    Program("distinct attributes", 50_000, FUNCTION, 'arith.constant {name = "c$n"} $n : i32', RETURN),
    Program(
        "symbols",
        50_000,
        "func.func private @f0()\n",
        "func.func private @f$next() { call @f$n() : () -> ()\nreturn }",
    ),
    Program("weights", 50_000, FUNCTION, 'arith.constant dense<"0x$hex"> : tensor<128xi8>', RETURN),
]

MATRIX = "memref<64x64xf32>"
KERNEL = wide_and_long(
    1_000,
    f"func.func @main(%v0: {MATRIX}, %other: {MATRIX}, %x: f32) -> {MATRIX} {{",
    f"""affine.for %j = 0 to 64 {{ affine.for %i = 0 to 64 step 2 {{
  %square = arith.mulf %x, %x : f32
  %a = affine.load %v$n[%i, %j] : {MATRIX}
  %again = affine.load %v$n[%i, %j] : {MATRIX}
  %product = arith.mulf %a, %square : f32
  %sum = arith.addf %product, %again : f32
  affine.store %sum, %other[%i, (%j * 2) floordiv 2] : {MATRIX}
}} }}
%v$next = memref.alloc() : {MATRIX}
affine.for %j = 0 to 64 {{ affine.for %i = 0 to 32 {{
  %row = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
  %a = affine.load %other[%row, %j] : {MATRIX}
  affine.store %a, %v$next[%i, %j] : {MATRIX}
}} }}""",
    f"return %v$n : {MATRIX}\n}}",
)
INDEXING = wide_and_long(
    3_000,
    f"func.func @main(%v0: f32, %m: {MATRIX}) -> f32 {{",
    f"""%v$next = affine.for %i = 0 to 64 iter_args(%before = %v$n) -> f32 {{
  %at:2 = affine.delinearize_index %i into (8, 8) : index, index
  %a = memref.load %m[%i, %i] : {MATRIX}
  memref.store %before, %m[%at#0, %at#1] : {MATRIX}
  affine.yield %a : f32
}}""",
    "return %v$n : f32\n}",
)
CALLS = wide_and_long(
    3_000,
    "func.func @main(%v0: i32) -> i32 {",
    """%one$n = arith.constant 1 : i32
%two$n = arith.addi %one$n, %one$n : i32
%v$next = func.call @larger(%v$n, %two$n) : (i32, i32) -> i32""",
    "return %v$n : i32\n}",
    before="""func.func private @larger(%a: i32, %b: i32) -> i32 {
  %above = arith.cmpi sgt, %a, %b : i32
  cf.cond_br %above, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}
""",
)

IMAGE, TURNED, SCALAR = "tensor<1x8x8x4xf32>", "tensor<1x4x8x8xf32>", "tensor<1xf32>"
CONVOLUTION = "acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"


def model(image: str) -> list[Program]:
    """`image` is the type that is written for the results of the layers."""
    return wide_and_long(
        1_500,
        f"func.func @main(%x: {IMAGE}) -> {image} {{\n%v0 = tosa.abs %x : ({IMAGE}) -> {image}",
        f"""%zero$n = "tosa.const"() <{{values = dense<0.0> : {SCALAR}}}> : () -> {SCALAR}
%bias$n = "tosa.const"() <{{values = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>}}> : () -> tensor<4xf32>
%row$n = "tosa.const"() <{{values = dense<[[[[1.0, 2.0, 3.0, 4.0]]]]> : tensor<1x1x1x4xf32>}}>
  : () -> tensor<1x1x1x4xf32>
%w$n = tosa.transpose %row$n {{perms = array<i32: 0, 1, 3, 2>}} : (tensor<1x1x1x4xf32>) -> tensor<1x1x4x1xf32>
%a$n = tosa.depthwise_conv2d %v$n, %w$n, %bias$n, %zero$n, %zero$n {{{CONVOLUTION}}}
  : ({image}, tensor<1x1x4x1xf32>, tensor<4xf32>, {SCALAR}, {SCALAR}) -> {IMAGE}
%b$n = tosa.transpose %a$n {{perms = array<i32: 0, 3, 1, 2>}} : ({IMAGE}) -> {TURNED}
%c$n = tosa.tanh %b$n : ({TURNED}) -> {TURNED}
%v$next = tosa.transpose %c$n {{perms = array<i32: 0, 2, 3, 1>}} : ({TURNED}) -> {image}""",
        f"return %v$n : {image}\n}}",
    )


def moved(element: str, value: str) -> list[Program]:
    """Ops that only move elements, which every change of the element type allows."""
    tensor = f"tensor<4x{element}>"
    return wide_and_long(
        5_000,
        f"func.func @main(%v0: {tensor}, %mask: tensor<4xi1>) -> {tensor} {{",
        f"""%c$n = "tosa.const"() <{{values = dense<{value}> : {tensor}}}> : () -> {tensor}
%a$n = tosa.reverse %v$n {{axis = 0 : i32}} : ({tensor}) -> {tensor}
%v$next = tosa.select %mask, %a$n, %c$n : (tensor<4xi1>, {tensor}, {tensor}) -> {tensor}""",
        f"return %v$n : {tensor}\n}}",
    )


MODEL, DYNAMIC_MODEL = model(IMAGE), model("tensor<?x?x?x?xf32>")
ARITH_CONSTANTS = wide_and_long(
    10_000,
    f"func.func @main(%v0: {SCALAR}) -> {SCALAR} {{",
    f"""%c$n = arith.constant dense<1.0> : {SCALAR}
%v$next = tosa.add %v$n, %c$n : ({SCALAR}, {SCALAR}) -> {SCALAR}""",
    f"return %v$n : {SCALAR}\n}}",
)

TARGET = "spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, Linkage], []>, #spirv.resource_limits<>>"
SHADER_STEP = """%above$n = spirv.SLessThan %least, %v$n : si32
%raised$n = spirv.Select %above$n, %v$n, %least : i1, si32
%below$n = spirv.SLessThan %raised$n, %most : si32
%clamped$n = spirv.Select %below$n, %raised$n, %most : i1, si32
%empty$n = spirv.Undef : vector<2xsi32>
%half$n = spirv.CompositeInsert %clamped$n, %empty$n[0 : i32] : si32 into vector<2xsi32>
%full$n = spirv.CompositeInsert %v$n, %half$n[1 : i32] : si32 into vector<2xsi32>
%v$next = spirv.CompositeExtract %full$n[0 : i32] : vector<2xsi32>"""
SHADER = wide_and_long(
    2_000,
    'spirv.func @main(%v0: si32, %least: si32, %most: si32) -> si32 "None" {',
    SHADER_STEP,
    "spirv.ReturnValue %v$n : si32\n}",
    before=f"spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> attributes {{{TARGET}}} {{\n",
    after="}",
)
BOUND = "si32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, %d), StorageBuffer>}"
ENTRY_POINTS = wide_and_long(
    2_000,
    f"""spirv.func @main(%v0: {BOUND % 0}, %least: {BOUND % 1}, %most: {BOUND % 2}) "None"
  attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{""",
    SHADER_STEP,
    "spirv.Return\n}",
    before=f"spirv.module Logical GLSL450 attributes {{{TARGET}}} {{\n",
    after="}",
)

PASS_INPUTS = {
    "--canonicalize": KERNEL + CALLS + MODEL + SHADER,
    "--cse": KERNEL + MODEL,
    "--inline": CALLS,
    "--sccp": CALLS,
    "--symbol-dce": [program for program in TEXT_SHAPES if program.name == "symbols"],
    "--loop-invariant-code-motion": KERNEL,
    "--lower-affine": KERNEL,
    "--affine-print-dependences": KERNEL,
    "--affine-loop-interchange": KERNEL,
    "--affine-loop-tile=tile-size=8": KERNEL,
    "--affine-loop-unroll": KERNEL,
    "--affine-loop-unroll-jam": KERNEL,
    # In one function, each nest is tried against many before it, which is slow.
    "--affine-loop-fusion": [KERNEL[0], replace(KERNEL[1], count=300)],
    "--affine-loop-invariant-code-motion": KERNEL,
    "--affine-loop-normalize": KERNEL,
    "--affine-loop-coalescing": KERNEL,
    "--affine-parallelize": KERNEL,
    "--affine-scalrep": KERNEL,
    "--affine-simplify-structures": KERNEL,
    "--affine-raise-from-memref": INDEXING,
    "--affine-expand-index-ops": INDEXING,
    "--affine-expand-index-ops-as-affine": INDEXING,
    "--spirv-canonicalize-gl": SHADER,
    "--spirv-rewrite-inserts": SHADER,
    "--spirv-update-vce": SHADER,
    "--spirv-lower-abi-attrs": ENTRY_POINTS,
    "--tosa-infer-shapes": DYNAMIC_MODEL,
    "--tosa-specialize": DYNAMIC_MODEL[1:],
    "--tosa-attach-target=profiles=pro_fp --tosa-validate": MODEL,
    "--tosa-legalize": MODEL,
    "--tosa-layerwise-constant-fold": MODEL,
    "--tosa-reduce-transposes": MODEL,
    "--tosa-optional-decompositions": MODEL,
    "--tosa-make-broadcastable": MODEL,
    "--tosa-convert-integer-type-to-signless": moved("ui8", "200"),
    "--tosa-narrow-i64-to-i32": moved("i64", "1"),
    "--tosa-narrow-f64-to-f32": moved("f64", "1.0"),
    "--tosa-arith-const-to-tosa-const": ARITH_CONSTANTS,
    "--summary": KERNEL + MODEL + SHADER,
    "--view-op-graph": MODEL,
}
