// MLIR 15: arrays, elided constants and layouts
func.func private @f(memref<4x?xf32, offset: ?, strides: [?, 1], 3>)
    attributes {a = [:i64 1, 2], b = [:f32], c = opaque<"elided_large_const", "0xDEADBEEF"> : tensor<4xf32>}

// -----
// MLIR 16: scalable dimensions in one pair of brackets
func.func private @f(vector<2x[4x8]xf32>)

// -----
// MLIR 15: elements that only their dialect can decode
func.func private @f() attributes {a = opaque<"tf", "0x0102"> : tensor<4xf32>}
