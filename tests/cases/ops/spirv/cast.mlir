spirv.func @numbers(%i: i32, %f: f32, %v: vector<2xf32>, %bits: i16, %m: !spirv.coopmatrix<8x8xf16, Subgroup, MatrixA>) "None" {
  %0 = spirv.ConvertFToS %f : f32 to i64
  %1 = spirv.ConvertFToU %f : f32 to i64
  %2 = spirv.ConvertSToF %i : i32 to bf16
  %3 = spirv.ConvertUToF %i : i32 to bf16
  %4 = spirv.SConvert %i : i32 to i8
  %5 = spirv.UConvert %i : i32 to i8
  %6 = spirv.FConvert %v : vector<2xf32> to vector<2xf64>
  %7 = spirv.ConvertFToS %m : !spirv.coopmatrix<8x8xf16, Subgroup, MatrixA> to !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
  %8 = spirv.Bitcast %v : vector<2xf32> to i64
  %9 = spirv.INTEL.ConvertFToBF16 %f : f32 to i16
  %10 = spirv.INTEL.ConvertBF16ToF %bits : i16 to f32
  %11 = spirv.INTEL.RoundFToTF32 %v : vector<2xf32> to vector<2xf32>
  spirv.Return
}

spirv.module Physical64 OpenCL {
  spirv.func @pointers(%p: !spirv.ptr<f32, Workgroup>) "None" {
    %0 = spirv.ConvertPtrToU %p : !spirv.ptr<f32, Workgroup> to i64
    %1 = spirv.ConvertUToPtr %0 : i64 to !spirv.ptr<i8, CrossWorkgroup>
    %2 = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Workgroup> to !spirv.ptr<f32, Generic>
    %3 = spirv.GenericCastToPtr %2 : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Function>
    %4 = spirv.GenericCastToPtrExplicit %2 : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Function>
    %5 = spirv.Bitcast %p : !spirv.ptr<f32, Workgroup> to !spirv.ptr<i32, Workgroup>
    spirv.Return
  }
}
