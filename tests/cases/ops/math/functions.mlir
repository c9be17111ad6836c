func.func @unary(%x: f32) {
  %0 = math.absf %x : f32
  %1 = math.ceil %0 : f32
  %2 = math.floor %1 : f32
  %3 = math.trunc %2 : f32
  %4 = math.round %3 : f32
  %5 = math.roundeven %4 : f32
  %6 = math.sqrt %5 : f32
  %7 = math.rsqrt %6 : f32
  %8 = math.cbrt %7 : f32
  %9 = math.exp %8 fastmath<afn> : f32
  %10 = math.exp2 %9 : f32
  %11 = math.expm1 %10 : f32
  %12 = math.log %11 : f32
  %13 = math.log2 %12 : f32
  %14 = math.log10 %13 : f32
  %15 = math.log1p %14 : f32
  %16 = math.sin %15 : f32
  %17 = math.cos %16 : f32
  %18 = math.tan %17 : f32
  %19 = math.asin %18 : f32
  %20 = math.acos %19 : f32
  %21 = math.atan %20 : f32
  %22 = math.sinh %21 : f32
  %23 = math.cosh %22 : f32
  %24 = math.tanh %23 : f32
  %25 = math.asinh %24 : f32
  %26 = math.acosh %25 : f32
  %27 = math.atanh %26 : f32
  %28 = math.erf %27 : f32
  %29 = math.erfc %28 : f32
  return
}

func.func @several(%v: vector<4xf16>, %n: vector<4xi8>) {
  %0 = math.atan2 %v, %v : vector<4xf16>
  %1 = math.copysign %v, %0 {note} : vector<4xf16>
  %2 = math.powf %v, %1 fastmath<fast> : vector<4xf16>
  %3 = math.fma %0, %1, %2 fastmath<contract> : vector<4xf16>
  %4 = math.clampf %v to [%0, %1] fastmath<nnan> {note} : vector<4xf16>
  %5 = math.fpowi %v, %n fastmath<afn> : vector<4xf16>, vector<4xi8>
  %6:2 = math.sincos %v : vector<4xf16>
  return
}

func.func @classes(%x: f64, %t: tensor<?xf32>) -> tensor<?xi1> {
  %0 = math.isfinite %x : f64
  %1 = math.isinf %x {fastmath = #arith.fastmath<none>} : f64
  %2 = math.isnan %x {fastmath = #arith.fastmath<nsz>} : f64
  %3 = math.isnormal %t : tensor<?xf32>
  return %3 : tensor<?xi1>
}

func.func @integers(%a: i32, %n: index) {
  %0 = math.absi %a : i32
  %1 = math.ctlz %0 : i32
  %2 = math.cttz %n : index
  %3 = math.ctpop %1 : i32
  %4 = math.ipowi %a, %3 : i32
  return
}
