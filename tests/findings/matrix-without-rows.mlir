func.func private @f(!spirv.coopmatrix<0 x 2 x f32, Subgroup, MatrixA>, !spirv.coopmatrix<2 x 0 x f32, Subgroup, MatrixA>)
