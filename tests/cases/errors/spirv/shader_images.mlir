// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!other = !spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @other_image(%a: !image, %b: !spirv.sampler) "None" {
  %0 = spirv.SampledImage %a, %b : !image, !spirv.sampler -> !spirv.sampled_image<!other>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @storage_image(%a: !image, %b: !spirv.sampler) "None" {
  %0 = spirv.SampledImage %a, %b : !image, !spirv.sampler -> !sampled
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @no_code(%a: !sampled, %b: vector<2xf32>) "None" {
  %0 = spirv.ImageSparseSampleImplicitLod %a, %b : !sampled, vector<2xf32> -> !spirv.struct<(vector<4xf32>)>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @short_texel(%a: !sampled, %b: vector<2xf32>) "None" {
  %0 = spirv.ImageSparseSampleImplicitLod %a, %b : !sampled, vector<2xf32> -> !spirv.struct<(i32, vector<2xf32>)>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @no_level(%a: !sampled, %b: vector<3xf32>) "None" {
  %0 = spirv.ImageSampleProjExplicitLod %a, %b ["None"] : !sampled, vector<3xf32> -> vector<4xf32>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @gather_of_volume(%a: !sampled, %b: vector<3xf32>, %c: i32) "None" {
  %0 = spirv.ImageGather %a, %b, %c : !sampled, vector<3xf32>, i32 -> vector<4xf32>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @levels_of_buffer(%a: !image) "None" {
  %0 = spirv.ImageQueryLevels %a : !image -> i32
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @one_sample(%a: !image) "None" {
  %0 = spirv.ImageQuerySamples %a : !image -> i32
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @one_size(%a: !image, %b: i32) "None" {
  %0 = spirv.ImageQuerySizeLod %a, %b : !image, i32 -> i32
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @three_levels(%a: !sampled, %b: vector<2xf32>) "None" {
  %0 = spirv.ImageQueryLod %a, %b : !sampled, vector<2xf32> -> vector<3xf32>
  spirv.Return
}

// -----

// Own rules
spirv.func @no_image(%a: !spirv.ptr<f32, Function>, %b: vector<2xi32>, %c: i32) "None" {
  %0 = spirv.ImageTexelPointer %a, %b, %c : !spirv.ptr<f32, Function>, vector<2xi32>, i32 -> !spirv.ptr<f32, Image>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @other_texel(%a: !spirv.ptr<!image, UniformConstant>, %b: vector<2xi32>, %c: i32) "None" {
  %0 = spirv.ImageTexelPointer %a, %b, %c : !spirv.ptr<!image, UniformConstant>, vector<2xi32>, i32 -> !spirv.ptr<i32, Image>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @short_coordinate(%a: !spirv.ptr<!image, UniformConstant>, %b: i32, %c: i32) "None" {
  %0 = spirv.ImageTexelPointer %a, %b, %c : !spirv.ptr<!image, UniformConstant>, i32, i32 -> !spirv.ptr<f32, Image>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @float_level(%a: !image, %b: vector<2xi32>, %c: f32) "None" {
  %0 = spirv.ImageSparseFetch %a, %b ["Lod"], %c : !image, vector<2xi32>, f32 -> !spirv.struct<(i32, vector<4xf32>)>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @short_offset(%a: !image, %b: vector<2xi32>, %c: i32) "None" {
  %0 = spirv.ImageSparseFetch %a, %b ["Offset"], %c : !image, vector<2xi32>, i32 -> !spirv.struct<(i32, vector<4xf32>)>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @sample_of_single(%a: !image, %b: vector<2xi32>, %c: i32) "None" {
  %0 = spirv.ImageSparseFetch %a, %b ["Sample"], %c : !image, vector<2xi32>, i32 -> !spirv.struct<(i32, vector<4xf32>)>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @least_level_of_fetch(%a: !image, %b: vector<2xi32>, %c: f32) "None" {
  %0 = spirv.ImageSparseFetch %a, %b ["MinLod"], %c : !image, vector<2xi32>, f32 -> !spirv.struct<(i32, vector<4xf32>)>
  spirv.Return
}

// -----

// Own rules
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.func @one_offset(%a: !sampled, %b: vector<2xf32>, %c: i32, %d: vector<2xi32>) "None" {
  %0 = spirv.ImageGather %a, %b, %c ["ConstOffsets"], %d : !sampled, vector<2xf32>, i32, vector<2xi32> -> vector<4xf32>
  spirv.Return
}
