spirv.SpecConstantComposite @missing (@k, @k) : vector<2xi32>

// -----

spirv.SpecConstant @k = 1 : i32
spirv.SpecConstantComposite @unsized (@k) : !spirv.rtarray<i32>

// -----

spirv.SpecConstant @k = 1 : i32
spirv.EXT.SpecConstantCompositeReplicate @empty (@k) : !spirv.struct<()>

// -----

spirv.func @replica_of_nothing() "None" {
  %0 = spirv.EXT.ConstantCompositeReplicate [[]] : vector<2xi32>
  spirv.Return
}

// -----

spirv.func @replica_in_itself() "None" {
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.struct<Own, (!spirv.struct<Own>)>
  spirv.Return
}

// -----

spirv.func @wraps_argument(%a: i32) "None" {
  %0 = spirv.SpecConstantOperation wraps "spirv.Not"(%a) : (i32) -> i32
  spirv.Return
}

// -----

"spirv.ARM.Graph"() <{function_type = (!spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8>, sym_name = "argument_count"}> ({
  spirv.Kill
}) : () -> ()

// -----

"spirv.ARM.Graph"() <{function_type = (!spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8>, sym_name = "argument_type"}> ({
^entry(%x: i8):
  spirv.Kill
}) : () -> ()
