!square = !spirv.matrix<2 x vector<2xf32>>

spirv.func @floats(%x: f32, %v: vector<2xf32>, %m: !square) "None" {
  %0 = spirv.GL.Trunc %x : f32
  %1 = spirv.GL.Radians %x : f32
  %2 = spirv.GL.Degrees %v : vector<2xf32>
  %3 = spirv.GL.Atan2 %0, %1 : f32
  %4 = spirv.GL.Step %0, %1 : f32
  %5 = spirv.GL.NMin %0, %1 : f32
  %6 = spirv.GL.NMax %0, %1 : f32
  %7 = spirv.GL.SmoothStep %3, %4, %5 : f32
  %8 = spirv.GL.FaceForward %v, %2, %v : vector<2xf32>
  %9 = spirv.GL.NClamp %5, %6, %7 {relaxed_precision} : f32
  %10 = spirv.GL.Refract %v, %8, %x : vector<2xf32>, vector<2xf32>, f32 -> vector<2xf32>
  %11 = spirv.GL.Determinant %m : !square -> f32
  %12 = spirv.GL.MatrixInverse %m : !square
  %13 = spirv.OuterProduct %v, %2 : vector<2xf32>, vector<2xf32> -> !square
  %14 = spirv.QuantizeToF16 %x : f32
  spirv.Return
}

spirv.func @parts(%x: f32, %whole: !spirv.ptr<f32, Function>, %exponent: !spirv.ptr<si32, Function>) "None" {
  %0 = spirv.GL.Modf %x, %whole : f32, !spirv.ptr<f32, Function> -> f32
  %1 = spirv.GL.Frexp %x, %exponent : f32, !spirv.ptr<si32, Function> -> f32
  %2 = spirv.GL.ModfStruct %x : f32 -> !spirv.struct<(f32, f32)>
  spirv.Return
}

spirv.func @packing(%pair: vector<2xf32>, %quad: vector<4xf32>, %double: f64) "None" {
  %0 = spirv.GL.PackUnorm4x8 %quad : vector<4xf32> -> i32
  %1 = spirv.GL.PackSnorm2x16 %pair : vector<2xf32> -> i32
  %2 = spirv.GL.PackUnorm2x16 %pair : vector<2xf32> -> i32
  %3 = spirv.GL.UnpackUnorm4x8 %0 : i32 -> vector<4xf32>
  %4 = spirv.GL.UnpackSnorm2x16 %1 : i32 -> vector<2xf32>
  %5 = spirv.GL.UnpackUnorm2x16 %2 : i32 -> vector<2xf32>
  %6 = spirv.GL.UnpackDouble2x32 %double : f64 -> vector<2xi32>
  %7 = spirv.GL.PackDouble2x32 %6 : vector<2xi32> -> f64
  spirv.Return
}

spirv.func @values(%flags: vector<2xi1>, %laid_out: !spirv.struct<(!spirv.array<2 x f32, stride=16> [0])>) "None" {
  %0 = spirv.Any %flags : vector<2xi1>
  %1 = spirv.All %flags : vector<2xi1>
  %2 = spirv.CopyObject %0 : i1 {non_uniform}
  %3 = spirv.CopyLogical %laid_out
    : !spirv.struct<(!spirv.array<2 x f32, stride=16> [0])> to !spirv.struct<(!spirv.array<2 x f32>)>
  %4 = spirv.ConstantNull : !spirv.ptr<f32, StorageBuffer>
  spirv.Return
}
