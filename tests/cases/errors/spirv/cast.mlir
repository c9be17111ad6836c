spirv.func @shape(%a: f32) "None" {
  %0 = spirv.ConvertFToS %a : f32 to vector<2xi32>
  spirv.Return
}

// -----

spirv.func @same_width(%a: i32) "None" {
  %0 = spirv.SConvert %a : i32 to si32
  spirv.Return
}

// -----

spirv.func @vector_to_matrix(%a: vector<2x2xf32>) "None" {
  %0 = spirv.FConvert %a : vector<2x2xf32> to !spirv.coopmatrix<2x2xf16, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @same_type(%a: i32) "None" {
  %0 = spirv.Bitcast %a : i32 to i32
  spirv.Return
}

// -----

spirv.func @pointer_to_number(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Bitcast %p : !spirv.ptr<f32, Function> to i64
  spirv.Return
}

// -----

spirv.func @number_to_pointer(%a: i64) "None" {
  %0 = spirv.Bitcast %a : i64 to !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @other_width(%a: i32) "None" {
  %0 = spirv.Bitcast %a : i32 to vector<3xi16>
  spirv.Return
}

// -----

spirv.func @signed_address(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.ConvertPtrToU %p : !spirv.ptr<f32, Function> to si64
  spirv.Return
}

// -----

spirv.module @logical_pointer Logical GLSL450 {
  spirv.func @f(%a: i64) "None" {
    %0 = spirv.ConvertUToPtr %a : i64 to !spirv.ptr<f32, Function>
    spirv.Return
  }
}

// -----

spirv.module @not_a_buffer_pointer PhysicalStorageBuffer64 Vulkan {
  spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
    %0 = spirv.ConvertPtrToU %p : !spirv.ptr<f32, Function> to i64
    spirv.Return
  }
}

// -----

spirv.func @from_uniform(%p: !spirv.ptr<f32, Uniform>) "None" {
  %0 = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Uniform> to !spirv.ptr<f32, Generic>
  spirv.Return
}

// -----

spirv.func @to_specific(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Workgroup>
  spirv.Return
}

// -----

spirv.func @from_specific(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.GenericCastToPtr %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Workgroup>
  spirv.Return
}

// -----

spirv.func @to_uniform(%p: !spirv.ptr<f32, Generic>) "None" {
  %0 = spirv.GenericCastToPtrExplicit %p : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Uniform>
  spirv.Return
}

// -----

spirv.func @other_pointee(%p: !spirv.ptr<f32, Generic>) "None" {
  %0 = spirv.GenericCastToPtr %p : !spirv.ptr<f32, Generic> to !spirv.ptr<i32, Function>
  spirv.Return
}
