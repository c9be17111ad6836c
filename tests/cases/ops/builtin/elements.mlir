module @dense attributes {
  e.splats = [dense<7> : tensor<2x3xi8>, dense<[1.5, 1.5]> : vector<2xf32>, dense<true> : tensor<100xi1>],
  e.lists = [dense<[[1, 2], [3, -4]]> : tensor<2x2xindex>, dense<[true, false]> : tensor<2xi1>],
  e.odd_widths = [dense<[-1, 3]> : tensor<2xi3>, dense<[1, -1]> : tensor<2xi100>, dense<[0.5, 6.0]> : tensor<2xf4E2M1FN>],
  e.unsigned = dense<[0, 255]> : tensor<2xui8>,
  e.rank_zero = dense<2.0> : tensor<f16>,
  e.empty = [dense<> : tensor<0xi8>, dense<[[], []]> : tensor<2x0xf32>],
  e.complex = [dense<(1.0, -2.0)> : tensor<3xcomplex<f32>>, dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i16>>],
  e.complex_bits = dense<[(true, false), (false, true)]> : tensor<2xcomplex<i1>>
} {}

module @hexadecimal attributes {
  e.little_endian = dense<"0x0100FEFF"> : tensor<2xi16>,
  e.splat = dense<"0x0000803F"> : tensor<4xf32>,
  e.packed_bits = dense<"0x0501"> : tensor<9xi1>,
  e.past_a_hundred = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0]> : tensor<101xi8>,
  e.bits_past_a_hundred = dense<"0xA5A5A5A5A5A5A5A5A5A5A5A5A5"> : tensor<104xi1>
} {}

module @sparse attributes {
  e.matrix = sparse<[[0, 1], [2, 3]], [1.5, -2.0]> : tensor<3x4xf32>,
  e.one_value = sparse<[[1], [4]], 9> : vector<8xi32>,
  e.none = sparse<> : tensor<2x2xi8>
} {}

module @resources attributes {
  e.weights = dense_resource<weights> : tensor<2xi16>,
  e.same_blob = dense_resource<weights> : tensor<4xi8>,
  e.quoted = dense_resource<"layer 1"> : tensor<1xi8>,
  e.elided = dense_resource<__elided__> : tensor<1000xf32>
} {}

{-#
  dialect_resources: {
    builtin: {
      unused: "0x0100000000",
      "layer 1": "0x0100000007",
      weights: "0x1000000001000200"
    }
  },
  external_resources: {
    profiler: {enabled: true, name: "run\0A1", samples: "0x08000000CAFE"}
  }
#-}
