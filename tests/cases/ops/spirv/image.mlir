!storage = !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8>
!texture = !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!texture>

spirv.func @storage(%image: !storage, %at: vector<3xi32>) "None" {
  %0 = spirv.ImageQuerySize %image : !storage -> vector<3xi32>
  %1 = spirv.ImageRead %image, %at : !storage, vector<3xi32> -> vector<4xf32>
  spirv.ImageWrite %image, %at, %1 ["NonPrivateTexel|VolatileTexel"] : !storage, vector<3xi32>, vector<4xf32>
  spirv.Return
}

spirv.func @sampling(%s: !sampled, %at: vector<2xi32>, %uv: vector<2xf32>, %uvw: vector<3xf32>, %f: f32) "None" {
  %0 = spirv.Image %s : !sampled
  %1 = spirv.ImageFetch %0, %at : !texture, vector<2xi32> -> vector<4xf32>
  %2 = spirv.ImageSampleImplicitLod %s, %uv {note} : !sampled, vector<2xf32> -> vector<4xf32>
  %3 = spirv.ImageSampleImplicitLod %s, %uv ["Bias"], %f : !sampled, vector<2xf32>, f32 -> vector<4xf32>
  %4 = spirv.ImageSampleExplicitLod %s, %uv ["Lod"], %f : !sampled, vector<2xf32>, f32 -> vector<4xf32>
  %5 = spirv.ImageSampleExplicitLod %s, %uv ["Grad"], %uv, %uv
    : !sampled, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
  %6 = spirv.ImageSampleProjDrefImplicitLod %s, %uvw, %f : !sampled, vector<3xf32>, f32 -> f32
  %7 = spirv.ImageDrefGather %s, %uv, %f : !sampled, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}
