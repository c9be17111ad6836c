func.func private @f(!spirv.array<0 x f32>)

// -----

func.func private @f(!spirv.array<4294967296 x f32>)

// -----

func.func private @f(!spirv.array<2 x f32, stride=0>)

// -----

func.func private @f(!spirv.array<2 x index>)

// -----

func.func private @f(!spirv.array<2 x i7>)

// -----

func.func private @f(!spirv.rtarray<vector<2x2xf32>>)

// -----

func.func private @f(!spirv.rtarray<vector<8xf32>>)

// -----

func.func private @f(!spirv.ptr<f32, Heap>)

// -----

func.func private @f(!spirv.matrix<5 x vector<2xf32>>)

// -----

func.func private @f(!spirv.matrix<2 x vector<2xi32>>)

// -----

func.func private @f(!spirv.arm.tensor<2x?xi8>)

// -----

func.func private @f(!spirv.sampled_image<f32>)

// -----

func.func private @f(!spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, Arrayed, SingleSampled, NoSampler, R8>>)

// -----

func.func private @f(!spirv.struct<(f32 [0], f32)>)

// -----

func.func private @f(!spirv.struct<Node>)

// -----

func.func private @f(!spirv.struct<Node, (!spirv.struct<Node, (f32)>)>)

// -----

func.func private @f(!spirv.struct<Node, (i32)>, !spirv.struct<Node, (f32)>)

// -----

module attributes {demo.value = #spirv.vce<v9.9, [], []>} {}

// -----

module attributes {demo.value = #spirv.target_env<1, #spirv.resource_limits<>>} {}

// -----

module attributes {demo.value = #spirv.entry_point_abi<subgroup_size = 1, subgroup_size = 2>} {}

// -----

module attributes {demo.value = #spirv.entry_point_abi<subgroup_size = 2147483648>} {}

// -----

module attributes {demo.value = #spirv.coop_matrix_props_nv<m_size = 1>} {}

// -----

module attributes {demo.value = #spirv.interface_var_abi<(0, 4294967296)>} {}

// -----

func.func private @negative_offset(!spirv.struct<(f32 [-4])>)

// -----

func.func private @zero_or_hexadecimal(!spirv.arm.tensor<1x0x16xi8>)

// -----

func.func private @f(!spirv.struct<Even, (!spirv.ptr<!spirv.struct<Even>, Uniform>)>,
  !spirv.struct<Odd, (!spirv.ptr<!spirv.struct<Even, (!spirv.ptr<!spirv.struct<Odd>, Uniform>)>, Uniform>)>)

// -----

func.func private @f(!spirv.struct<Even, (!spirv.ptr<!spirv.struct<Even>, Uniform>)>,
  !spirv.struct<Even, (!spirv.ptr<!spirv.struct<Even>, Private>)>)
