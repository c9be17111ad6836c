module @scalars attributes {
  t.integers = [i0, i1, i7, si8, ui64, i16777215, index, none],
  t.floats = [f16, bf16, tf32, f32, f64, f80, f128],
  t.small_floats = [f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E8M0FNU],
  t.tiny_floats = [f6E2M3FN, f6E3M2FN, f4E2M1FN],
  t.complex = [complex<f32>, complex<si4>]
} {}

!pair = tuple<i32, f32>
module @aggregates attributes {
  t.tuples = [tuple<>, !pair, tuple<!pair, tuple<none>>],
  t.long_tuple = tuple<i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, i12, i13, i14, i15, i16, i17>,
  t.functions = [() -> (), (i1) -> (i2), (i1, i2) -> (i3, i4), (() -> ()) -> (() -> i1)]
} {}

module @tensors attributes {
  t.ranked = [tensor<f32>, tensor<0x4xf32>, tensor<0xf32>, tensor< 2 x ? x i8 >, tensor<9223372036854775807xi1>],
  t.unranked = tensor<*xcomplex<f64>>,
  t.encoded = [tensor<4xf32, "csr">, tensor<4xf32, 7>, tensor<?xvector<2xi8>, {block = [2, 2]}>]
} {}

module @vectors attributes {
  t.fixed = [vector<f32>, vector<2x3xindex>],
  t.scalable = [vector<[4]xi1>, vector<2x[4]x8xbf16>]
} {}

module @memrefs attributes {
  t.plain = [memref<f32>, memref<4x?xvector<2xi8>>, memref<*xf32>, memref<2xmemref<?xi8>>],
  t.identity_is_dropped = memref<4x4xf32, affine_map<(i, j) -> (i, j)>>,
  t.space_zero_is_dropped = [memref<4xf32, 0>, memref<*xf32, 0 : i32>],
  t.layouts = [memref<4x4xf32, affine_map<(i, j) -> (j, i)>>, memref<?x4xf32, strided<[?, -1], offset: 8>>],
  t.spaces = [memref<4xf32, 3>, memref<4xf32, 3 : i32>, memref<*xf32, "shared">, memref<4xf32, strided<[2]>, {bank = 1}>]
} {}
