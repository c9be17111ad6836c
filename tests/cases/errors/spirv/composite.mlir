spirv.func @member_type(%a: f32) "None" {
  %0 = spirv.CompositeConstruct %a, %a : (f32, f32) -> !spirv.struct<(f32, i32)>
  spirv.Return
}

// -----

spirv.func @short_array(%a: f32) "None" {
  %0 = spirv.CompositeConstruct %a : (f32) -> !spirv.array<2 x f32>
  spirv.Return
}

// -----

spirv.func @two_for_a_matrix(%a: f16) "None" {
  %0 = spirv.CompositeConstruct %a, %a : (f16, f16) -> !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @array_in_vector(%a: !spirv.array<2 x f32>) "None" {
  %0 = spirv.CompositeConstruct %a : (!spirv.array<2 x f32>) -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @joined_elements(%v: vector<2xi32>) "None" {
  %0 = spirv.CompositeConstruct %v, %v : (vector<2xi32>, vector<2xi32>) -> vector<4xf32>
  spirv.Return
}

// -----

spirv.func @joined_length(%v: vector<2xf32>) "None" {
  %0 = spirv.CompositeConstruct %v, %v : (vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @no_index(%v: vector<2xf32>) "None" {
  %0 = spirv.CompositeExtract %v[] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @index_kind(%v: vector<2xf32>) "None" {
  %0 = spirv.CompositeExtract %v["x"] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @index_range(%v: vector<2xf32>) "None" {
  %0 = spirv.CompositeExtract %v[2 : i32] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @too_deep(%v: vector<2xf32>) "None" {
  %0 = spirv.CompositeExtract %v[0 : i32, 1 : i32] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @extracted_type(%v: vector<2xf32>) "None" {
  %0 = "spirv.CompositeExtract"(%v) <{indices = [0 : i32]}> : (vector<2xf32>) -> i32
  spirv.Return
}

// -----

spirv.func @inserted_type(%a: i32, %v: vector<2xf32>) "None" {
  %0 = spirv.CompositeInsert %a, %v[0 : i32] : i32 into vector<2xf32>
  spirv.Return
}

// -----

spirv.func @insert_result(%a: f32, %v: vector<2xf32>) "None" {
  %0 = "spirv.CompositeInsert"(%a, %v) <{indices = [0 : i32]}> : (f32, vector<2xf32>) -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @dynamic_result(%v: vector<2xf32>, %i: i32) "None" {
  %0 = "spirv.VectorExtractDynamic"(%v, %i) : (vector<2xf32>, i32) -> i32
  spirv.Return
}

// -----

spirv.func @dynamic_component(%v: vector<2xf32>, %i: i32) "None" {
  %0 = "spirv.VectorInsertDynamic"(%v, %i, %i) : (vector<2xf32>, i32, i32) -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @shuffle_elements(%v: vector<2xf32>) "None" {
  %0 = spirv.VectorShuffle [0 : i32, 1 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xi32>
  spirv.Return
}

// -----

spirv.func @shuffle_count(%v: vector<2xf32>) "None" {
  %0 = spirv.VectorShuffle [0 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @shuffle_range(%v: vector<2xf32>) "None" {
  %0 = spirv.VectorShuffle [0 : i32, 4 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  spirv.Return
}

// -----

func.func @components_twice(%v: vector<2xf32>) {
  %0 = spirv.VectorShuffle {components = [0 : i32, 0 : i32]} [1 : i32, 1 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

spirv.func @wide_index(%a: !spirv.array<4 x f32>) "None" {
  %0 = spirv.CompositeExtract %a[1] : !spirv.array<4 x f32>
  spirv.Return
}
