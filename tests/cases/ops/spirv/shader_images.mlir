!texture = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!texture>
!multiple = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>
!storage = !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
!at = vector<2xi32>
!uv = vector<2xf32>
!uvw = vector<3xf32>
!texel = vector<4xf32>
!sparse = !spirv.struct<(i32, !texel)>
!depth = !spirv.struct<(i32, f32)>

spirv.func @sampling(%image: !texture, %sampler: !spirv.sampler, %uv: !uv, %uvw: !uvw, %f: f32, %i: i32) "None" {
  %s = spirv.SampledImage %image, %sampler : !texture, !spirv.sampler -> !sampled
  %0 = spirv.ImageSampleProjImplicitLod %s, %uvw : !sampled, !uvw -> !texel
  %1 = spirv.ImageSampleProjExplicitLod %s, %uvw ["Grad"], %uv, %uv : !sampled, !uvw, !uv, !uv -> !texel
  %2 = spirv.ImageSampleDrefImplicitLod %s, %uv, %f : !sampled, !uv, f32 -> f32
  %3 = spirv.ImageSampleDrefExplicitLod %s, %uv, %f ["Lod"], %f : !sampled, !uv, f32, f32 -> f32
  %4 = spirv.ImageSampleProjDrefExplicitLod %s, %uvw, %f ["Lod"], %f : !sampled, !uvw, f32, f32 -> f32
  %5 = spirv.ImageGather %s, %uv, %i : !sampled, !uv, i32 -> !texel
  %6 = spirv.ImageQueryLod %s, %uv : !sampled, !uv -> !uv
  spirv.Return
}

spirv.func @operands(%s: !sampled, %image: !texture, %multiple: !multiple, %uv: !uv, %at: !at, %f: f32, %i: i32) "None" {
  %offset = spirv.Constant dense<1> : !at
  %0 = spirv.ImageSampleImplicitLod %s, %uv ["Bias|ConstOffset|MinLod"], %f, %offset, %f
    : !sampled, !uv, f32, !at, f32 -> !texel
  %1 = spirv.ImageFetch %image, %at ["Lod|Offset"], %i, %at : !texture, !at, i32, !at -> !texel
  %2 = spirv.ImageFetch %multiple, %at ["Sample"], %i : !multiple, !at, i32 -> !texel
  spirv.Return
}

spirv.func @sparse(%s: !sampled, %image: !texture, %storage: !storage, %uv: !uv, %at: !at, %f: f32, %i: i32) "None" {
  %0 = spirv.ImageSparseSampleImplicitLod %s, %uv : !sampled, !uv -> !sparse
  %1 = spirv.ImageSparseSampleExplicitLod %s, %uv ["Lod"], %f : !sampled, !uv, f32 -> !sparse
  %2 = spirv.ImageSparseSampleDrefImplicitLod %s, %uv, %f : !sampled, !uv, f32 -> !depth
  %3 = spirv.ImageSparseSampleDrefExplicitLod %s, %uv, %f ["Lod"], %f : !sampled, !uv, f32, f32 -> !depth
  %4 = spirv.ImageSparseGather %s, %uv, %i : !sampled, !uv, i32 -> !sparse
  %5 = spirv.ImageSparseDrefGather %s, %uv, %f : !sampled, !uv, f32 -> !sparse
  %6 = spirv.ImageSparseFetch %image, %at : !texture, !at -> !sparse
  %7 = spirv.ImageSparseRead %storage, %at : !storage, !at -> !spirv.struct<(i32, vector<4xi32>)>
  %8 = spirv.ImageSparseTexelsResident %i : i32
  spirv.Return
}

spirv.func @queries(%image: !texture, %multiple: !multiple, %p: !spirv.ptr<!storage, UniformConstant>, %at: !at) "None" {
  %zero = spirv.Constant 0 : i32
  %0 = spirv.ImageQuerySizeLod %image, %zero : !texture, i32 -> !at
  %1 = spirv.ImageQueryLevels %image : !texture -> i32
  %2 = spirv.ImageQuerySamples %multiple : !multiple -> i32
  %3 = spirv.ImageTexelPointer %p, %at, %zero : !spirv.ptr<!storage, UniformConstant>, !at, i32 -> !spirv.ptr<i32, Image>
  spirv.Return
}
