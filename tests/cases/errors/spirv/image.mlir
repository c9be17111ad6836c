!image = !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @query_subpass(%image: !image) "None" {
  %0 = spirv.ImageQuerySize %image : !image -> i32
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @query_levels(%image: !image) "None" {
  %0 = spirv.ImageQuerySize %image : !image -> i32
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @query_count(%image: !image) "None" {
  %0 = spirv.ImageQuerySize %image : !image -> i32
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @other_image(%image: !image) "None" {
  %0 = "spirv.Image"(%image) : (!image) -> !spirv.image<i32, Dim1D, NoDepth, Arrayed, SingleSampled, NoSampler, R32i>
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @read_sampled(%image: !image, %i: i32) "None" {
  %0 = spirv.ImageRead %image, %i : !image, i32 -> f32
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @read_elements(%image: !image, %i: i32) "None" {
  %0 = spirv.ImageRead %image, %i : !image, i32 -> i32
  spirv.Return
}

// -----

!image = !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @write_subpass(%image: !image, %f: f32, %i: i32) "None" {
  spirv.ImageWrite %image, %i, %f : !image, i32, f32
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @write_elements(%image: !image, %i: i32) "None" {
  spirv.ImageWrite %image, %i, %i : !image, i32, i32
  spirv.Return
}

// -----

!image = !spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @fetch_cube(%image: !image, %i: i32) "None" {
  %0 = spirv.ImageFetch %image, %i : !image, i32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.func @fetch_storage(%image: !image, %i: i32) "None" {
  %0 = spirv.ImageFetch %image, %i : !image, i32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>>
spirv.func @several_samples(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @gather_line(%image: !image, %f: f32) "None" {
  %0 = spirv.ImageDrefGather %image, %f, %f : !image, f32, f32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @compared_depth(%image: !image, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleProjDrefImplicitLod %image, %v, %f : !image, vector<2xf32>, f32 -> f16
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @no_level(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["None"] : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @no_options(%image: !image, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v, %f : !image, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @lod_and_grad(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Lod|Grad"] : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @explicit_bias(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Bias|Lod"] : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @implicit_lod(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v ["Lod"] : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @implicit_grad(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v ["Grad"] : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @no_bias(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v ["Bias"] : !image, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @integer_lod(%image: !image, %i: i32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Lod"], %i : !image, vector<2xf32>, i32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Rect, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @bias_of_rect(%image: !image, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v ["Bias"], %f : !image, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @one_gradient(%image: !image, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Grad"], %v : !image, vector<2xf32>, vector<2xf32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @mixed_gradients(%image: !image, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Grad"], %v, %f : !image, vector<2xf32>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @short_gradients(%image: !image, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Grad"], %f, %f : !image, vector<2xf32>, f32, f32 -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @integer_gradients(%image: !image, %v: vector<2xf32>, %n: vector<2xi32>) "None" {
  %0 = spirv.ImageSampleExplicitLod %image, %v ["Grad"], %n, %n : !image, vector<2xf32>, vector<2xi32>, vector<2xi32> -> vector<4xf32>
  spirv.Return
}

// -----

!image = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.func @spare_argument(%image: !image, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %v ["Bias"], %f, %f : !image, vector<2xf32>, f32, f32 -> vector<4xf32>
  spirv.Return
}
