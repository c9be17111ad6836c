spirv.func @scalar_type() "None" {
  %0 = "spirv.Constant"() <{value = 1 : i32}> : () -> i8
  spirv.Return
}

// -----

spirv.func @vector_type() "None" {
  %0 = "spirv.Constant"() <{value = dense<1> : vector<2xi32>}> : () -> vector<3xi32>
  spirv.Return
}

// -----

spirv.func @array_of_vectors() "None" {
  %0 = spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<1 x vector<2xi32>>
  spirv.Return
}

// -----

spirv.func @array_elements() "None" {
  %0 = spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<2 x i8>
  spirv.Return
}

// -----

spirv.func @array_length() "None" {
  %0 = spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<3 x i32>
  spirv.Return
}

// -----

spirv.func @list_for_vector() "None" {
  %0 = spirv.Constant [1 : i32, 2 : i32] : vector<2xi32>
  spirv.Return
}

// -----

spirv.func @list_without_type() "None" {
  %0 = spirv.Constant [1 : i32]
  spirv.Return
}

// -----

spirv.func @text() "None" {
  %0 = "spirv.Constant"() <{value = "one"}> : () -> i32
  spirv.Return
}

// -----

spirv.func @varied_matrix() "None" {
  %0 = spirv.Constant dense<[[1, 2]]> : !spirv.coopmatrix<1x2xi8, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @untyped_replica() "None" {
  %0 = spirv.EXT.ConstantCompositeReplicate [unit] : vector<2xi32>
  spirv.Return
}

// -----

spirv.func @replicas_in_two_dimensions() "None" {
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<2x2xi32>
  spirv.Return
}

// -----

spirv.func @replica_type() "None" {
  %0 = spirv.EXT.ConstantCompositeReplicate [1.0 : f32] : !spirv.array<2 x vector<2xi32>>
  spirv.Return
}

// -----

spirv.SpecConstant @negative_id spec_id(-1) = true

// -----

spirv.SpecConstant @vector = dense<1> : vector<2xi32>

// -----

spirv.SpecConstant @width = 1 : i7

// -----

spirv.SpecConstant @k = 1 : i32
spirv.SpecConstantComposite @scalar (@k) : i32

// -----

spirv.SpecConstant @k = 1 : i32
spirv.SpecConstantComposite @matrix (@k) : !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>

// -----

spirv.SpecConstant @k = 1 : i32
spirv.SpecConstantComposite @count (@k) : vector<2xi32>

// -----

spirv.SpecConstant @k = 1 : i32
spirv.SpecConstantComposite @element (@k, @k) : vector<2xf32>

// -----

spirv.EXT.SpecConstantCompositeReplicate @missing (@k) : vector<2xi32>

// -----

spirv.func @f() "None" { spirv.Return }
spirv.EXT.SpecConstantCompositeReplicate @function (@f) : vector<2xi32>

// -----

spirv.SpecConstant @k = 1 : i32
spirv.EXT.SpecConstantCompositeReplicate @element (@k) : vector<2xf32>

// -----

spirv.module @no_constant Logical GLSL450 {
  spirv.SpecConstant @k = 1 : i32
  spirv.func @f() "None" {
    %0 = spirv.mlir.referenceof @f : i32
    spirv.Return
  }
}

// -----

spirv.module @reference_type Logical GLSL450 {
  spirv.SpecConstant @k = 1 : i32
  spirv.func @f() "None" {
    %0 = spirv.mlir.referenceof @k : i8
    spirv.Return
  }
}

// -----

spirv.func @wraps_nothing(%a: i32) "None" {
  %0 = "spirv.SpecConstantOperation"() ({
    spirv.mlir.yield %a : i32
  }) : () -> i32
  spirv.Return
}

// -----

spirv.func @wraps_floats() "None" {
  %a = spirv.Constant 1.0 : f32
  %0 = spirv.SpecConstantOperation wraps "spirv.FNegate"(%a) : (f32) -> f32
  spirv.Return
}

// -----

spirv.func @wraps_variable() "None" {
  %a = spirv.Undef : i32
  %0 = spirv.SpecConstantOperation wraps "spirv.Not"(%a) : (i32) -> i32
  spirv.Return
}
