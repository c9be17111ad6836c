// MLIR 22 loses a part of each of these when it prints them.

module attributes {
  note.a = #spirv.target_env<#spirv.vce<v1.0, [], []>, Unknown:CPU, #spirv.resource_limits<>>,
  note.b = #spirv.target_env<#spirv.vce<v1.0, [], []>, AMD:Unknown:5, #spirv.resource_limits<>>
} {
  spirv.GlobalVariable @v {storage_class = "x"} : !spirv.ptr<!spirv.struct<(f32 [Location=200 : i8, Index=0.1 : f16])>, Input>
  "spirv.SpecConstant"() <{default_value = 1 : i32, sym_name = "named_id"}> {spec_id = "one"} : () -> ()

  func.func @switches(%i: i32) {
    "spirv.Switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, literals = dense<1> : tensor<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^a:
    "spirv.Switch"(%i)[^b] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^b:
    return
  }
}
