spirv.module Logical GLSL450 {
  spirv.SpecConstant @count = 4 : i32
  "spirv.GlobalSpecConstantOperation"() <{opcode = "OpIAdd", sym_name = "twice", type = i32, words = [@count, @count]}>
    : () -> ()
  "spirv.Line"() <{column = 1 : i32, file = "a.comp", line = 3 : i32}> : () -> ()
  spirv.GlobalVariable @shared : !spirv.ptr<!spirv.spec_array<@twice x f32>, Workgroup>
  spirv.GlobalVariable @hit : !spirv.ptr<!spirv.instruction<"OpTypeHitObjectNV", []>, Private>

  spirv.func @f(%x: f32) "None" {
    "spirv.Line"() <{column = 0 : i32, file = "a.comp", line = 7 : i32}> : () -> ()
    %0 = "spirv.mlir.instruction"(%x, %x, %x)
      <{opcode = "OpExtInst", set = "SPV_AMD_shader_trinary_minmax", words = [array<i32: 1>, unit, unit, unit]}>
      : (f32, f32, f32) -> f32
    "spirv.NoLine"() : () -> ()
    spirv.Branch ^next(%0 : f32)
  ^next(%y: f32):
    "spirv.mlir.decorate"(%y) {relaxed_precision} : (f32) -> ()
    %1 = "spirv.mlir.instruction"(%y) <{opcode = "OpGroupNonUniformPartitionEXT", words = [unit]}> : (f32) -> vector<4xi32>
    spirv.Return
  }
}
