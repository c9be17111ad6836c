func.func @of_a_half() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %x = arith.constant 0.5 : f32
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3 : i32
  %sqrt = math.sqrt %x : f32
  %rsqrt = math.rsqrt %x : f32
  %cbrt = math.cbrt %x : f32
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %expm1 = math.expm1 %x : f32
  %log = math.log %x : f32
  %log2 = math.log2 %x : f32
  %log10 = math.log10 %x : f32
  %log1p = math.log1p %x : f32
  %sin = math.sin %x : f32
  %cos = math.cos %x : f32
  %tan = math.tan %x : f32
  %asin = math.asin %x : f32
  %acos = math.acos %x : f32
  %atan = math.atan %x : f32
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  %asinh = math.asinh %x : f32
  %atanh = math.atanh %x : f32
  %erf = math.erf %x : f32
  %erfc = math.erfc %x : f32
  %acosh = math.acosh %two : f32
  %sine, %cosine = math.sincos %x : f32
  %atan2 = math.atan2 %x, %two : f32
  %powf = math.powf %x, %two : f32
  %cube = math.fpowi %x, %three : f32, i32
  %fma = math.fma %x, %two, %x : f32
  return %sqrt, %rsqrt, %cbrt, %exp, %exp2, %expm1, %log, %log2, %log10, %log1p, %sin, %cos, %tan, %asin, %acos, %atan, %sinh, %cosh, %tanh, %asinh, %atanh, %erf, %erfc, %acosh, %sine, %cosine, %atan2, %powf, %cube, %fma : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @roundings() -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %x = arith.constant dense<[-2.5, -0.25, 0.5, 1.5]> : vector<4xf32>
  %low = arith.constant dense<-1.0> : vector<4xf32>
  %high = arith.constant dense<1.0> : vector<4xf32>
  %absf = math.absf %x : vector<4xf32>
  %ceil = math.ceil %x : vector<4xf32>
  %floor = math.floor %x : vector<4xf32>
  %round = math.round %x : vector<4xf32>
  %roundeven = math.roundeven %x : vector<4xf32>
  %trunc = math.trunc %x : vector<4xf32>
  %signed = math.copysign %high, %x : vector<4xf32>
  %clamped = math.clampf %x to [%low, %high] : vector<4xf32>
  return %absf, %ceil, %floor, %round, %roundeven, %trunc, %signed, %clamped : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

func.func @classes() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %x = arith.constant dense<[1.0, 0.0, 0x7F800000, 0x7FC00000]> : vector<4xf32>
  %isfinite = math.isfinite %x : vector<4xf32>
  %isinf = math.isinf %x : vector<4xf32>
  %isnan = math.isnan %x : vector<4xf32>
  %isnormal = math.isnormal %x : vector<4xf32>
  return %isfinite, %isinf, %isnan, %isnormal : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>
}

func.func @integers() -> (vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %x = arith.constant dense<[-4, 0, 3]> : vector<3xi8>
  %three = arith.constant dense<3> : vector<3xi8>
  %absi = math.absi %x : vector<3xi8>
  %ctlz = math.ctlz %x : vector<3xi8>
  %cttz = math.cttz %x : vector<3xi8>
  %ctpop = math.ctpop %x : vector<3xi8>
  %cube = math.ipowi %x, %three : vector<3xi8>
  return %absi, %ctlz, %cttz, %ctpop, %cube : vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}
