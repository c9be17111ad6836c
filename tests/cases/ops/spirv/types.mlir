func.func private @arrays(!spirv.array<4xf32>, !spirv.array<2 x vector<4xi8>, stride = 16>, !spirv.rtarray<i1, stride=1>)
func.func private @matrices(!spirv.matrix<4 x vector<2xf16>>, !spirv.coopmatrix<16x8xbf16, Workgroup, MatrixB>)
func.func private @tensors(!spirv.arm.tensor<1x2xi32>, !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<*xi1>)
func.func private @images(
  !spirv.sampled_image<!spirv.image<i32, Cube, DepthUnknown, Arrayed, MultiSampled, SamplerUnknown, R32i>>)
func.func private @structs(
  !spirv.struct<()>,
  !spirv.struct<(f32 [NonWritable, Flat], i32)>,
  !spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0, ColMajor, MatrixStride = 8], i32 [16]), Block>,
  !spirv.struct<Light, (vector<3xf32>)>)
func.func private @recursive(
  !spirv.struct<Node, (i32, !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer>)>,
  !spirv.struct<Even, (!spirv.ptr<!spirv.struct<Odd, (!spirv.ptr<!spirv.struct<Even>, Uniform>)>, Uniform>)>)
