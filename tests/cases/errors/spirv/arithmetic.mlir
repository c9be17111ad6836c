spirv.func @operand_kind(%a: f32) "None" {
  %0 = spirv.IAdd %a, %a : f32
  spirv.Return
}

// -----

spirv.func @vector_length(%a: vector<5xf32>) "None" {
  %0 = spirv.FNegate %a : vector<5xf32>
  spirv.Return
}

// -----

spirv.func @operand_count(%a: i32) "None" {
  %0 = spirv.IAdd %a : i32
  spirv.Return
}

// -----

spirv.func @mixed_types(%a: i32, %b: ui32) "None" {
  %0 = "spirv.ISub"(%a, %b) : (i32, ui32) -> i32
  spirv.Return
}

// -----

spirv.func @mixed_bits(%a: i32) "None" {
  %0 = "spirv.Not"(%a) : (i32) -> i64
  spirv.Return
}

// -----

spirv.func @shift_shape(%a: i32, %b: vector<2xi32>) "None" {
  %0 = spirv.ShiftLeftLogical %a, %b : i32, vector<2xi32>
  spirv.Return
}

// -----

spirv.func @carry_members(%a: i32) "None" {
  %0 = "spirv.IAddCarry"(%a, %a) : (i32, i32) -> !spirv.struct<(i32)>
  spirv.Return
}

// -----

spirv.func @carry_types(%a: i32) "None" {
  %0 = spirv.IAddCarry %a, %a : !spirv.struct<(i32, i8)>
  spirv.Return
}

// -----

spirv.func @carry_form(%a: i32) "None" {
  %0 = spirv.IAddCarry %a, %a : !spirv.struct<(i32)>
  spirv.Return
}

// -----

spirv.func @scaled_vector(%v: vector<2xf32>, %s: f32) "None" {
  %0 = spirv.VectorTimesScalar %v, %s : (vector<2xf32>, f32) -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @scaling_factor(%v: vector<2xf32>, %s: f16) "None" {
  %0 = spirv.VectorTimesScalar %v, %s : (vector<2xf32>, f16) -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @dot_vectors(%v: vector<2xf32>, %w: vector<3xf32>) "None" {
  %0 = "spirv.Dot"(%v, %w) : (vector<2xf32>, vector<3xf32>) -> f32
  spirv.Return
}

// -----

spirv.func @dot_result(%v: vector<2xf32>) "None" {
  %0 = spirv.Dot %v, %v : vector<2xf32> -> f16
  spirv.Return
}

// -----

spirv.func @packed_without_format(%a: i32) "None" {
  %0 = spirv.SDot %a, %a : i32 -> i32
  spirv.Return
}

// -----

spirv.func @packed_width(%a: i16) "None" {
  %0 = spirv.UDot %a, %a, <PackedVectorFormat4x8Bit> : i16 -> i32
  spirv.Return
}

// -----

spirv.func @format_of_vectors(%v: vector<4xi8>) "None" {
  %0 = spirv.SUDot %v, %v, <PackedVectorFormat4x8Bit> : vector<4xi8> -> i32
  spirv.Return
}

// -----

spirv.func @narrow_sum(%v: vector<4xi16>, %a: i32) "None" {
  %0 = spirv.SDotAccSat %v, %v, %a : vector<4xi16> -> i32
  spirv.Return
}

// -----

spirv.func @accumulator(%v: vector<2xi8>, %a: i16) "None" {
  %0 = "spirv.UDotAccSat"(%v, %v, %a) : (vector<2xi8>, vector<2xi8>, i16) -> i32
  spirv.Return
}

// -----

spirv.func @predicate_result(%v: vector<2xf32>) "None" {
  %0 = "spirv.IsNan"(%v) : (vector<2xf32>) -> i1
  spirv.Return
}

// -----

spirv.func @predicate_operands(%a: i32, %b: i8) "None" {
  %0 = "spirv.IEqual"(%a, %b) : (i32, i8) -> i1
  spirv.Return
}

// -----

spirv.func @predicate_form(%a: i32) "None" {
  %0 = spirv.LogicalNot %a : i32
  spirv.Return
}

// -----

spirv.func @predicate_count(%a: i32) "None" {
  %0 = spirv.SLessThan %a : i32
  spirv.Return
}

// -----

spirv.func @select_scalars(%m: vector<2xi1>, %a: i32) "None" {
  %0 = spirv.Select %m, %a, %a : vector<2xi1>, i32
  spirv.Return
}

// -----

spirv.func @select_length(%m: vector<2xi1>, %v: vector<3xi32>) "None" {
  %0 = spirv.Select %m, %v, %v : vector<2xi1>, vector<3xi32>
  spirv.Return
}

// -----

spirv.func @length_result(%v: vector<2xf32>) "None" {
  %0 = spirv.GL.Length %v : vector<2xf32> -> f64
  spirv.Return
}

// -----

spirv.func @distance_points(%v: vector<2xf32>, %a: f32) "None" {
  %0 = spirv.GL.Distance %v, %a : vector<2xf32>, f32 -> f32
  spirv.Return
}

// -----

spirv.func @frexp_members(%a: f32) "None" {
  %0 = spirv.GL.FrexpStruct %a : f32 -> !spirv.struct<(f32)>
  spirv.Return
}

// -----

spirv.func @frexp_significand(%a: f32) "None" {
  %0 = spirv.GL.FrexpStruct %a : f32 -> !spirv.struct<(f16, i32)>
  spirv.Return
}

// -----

spirv.func @frexp_exponent(%a: f32) "None" {
  %0 = spirv.GL.FrexpStruct %a : f32 -> !spirv.struct<(f32, i16)>
  spirv.Return
}

// -----

spirv.func @frexp_exponents(%a: f32) "None" {
  %0 = spirv.GL.FrexpStruct %a : f32 -> !spirv.struct<(f32, vector<2xi16>)>
  spirv.Return
}

// -----

spirv.func @frexp_length(%a: f32) "None" {
  %0 = spirv.GL.FrexpStruct %a : f32 -> !spirv.struct<(f32, vector<2xi32>)>
  spirv.Return
}

// -----

spirv.func @ldexp_kinds(%a: f32, %e: vector<2xi32>) "None" {
  %0 = spirv.GL.Ldexp %a : f32, %e : vector<2xi32> -> f32
  spirv.Return
}

// -----

spirv.func @ldexp_length(%a: vector<3xf32>, %e: vector<2xi32>) "None" {
  %0 = spirv.GL.Ldexp %a : vector<3xf32>, %e : vector<2xi32> -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @pack_form(%a: f32) "None" {
  %0 = spirv.GL.PackHalf2x16 %a : f32 -> i32
  spirv.Return
}
