func.func @ops(%f: f32, %c: complex<f32>, %z: complex<f64>, %i: i32, %e: i8, %d: f64) {
  %0 = complex.constant [1.0 : f32, -2.5 : f32] {note = #complex.number<:f64 0.1, -2.0>} : complex<f32>
  %1 = complex.constant [1 : i32, 2 : i32] : complex<i32>
  %2 = complex.create %f, %f : complex<f32>
  %3 = complex.re %c : complex<f32>
  %4 = complex.im %c : complex<f32>
  %5 = complex.abs %c : complex<f32>
  %6 = complex.angle %c : complex<f32>
  %7 = complex.neg %c : complex<f32>
  %8 = complex.conj %c : complex<f32>
  %9 = complex.sign %c : complex<f32>
  %10 = complex.sqrt %c : complex<f32>
  %11 = complex.rsqrt %c : complex<f32>
  %12 = complex.exp %c : complex<f32>
  %13 = complex.expm1 %c : complex<f32>
  %14 = complex.log %c : complex<f32>
  %15 = complex.log1p %c : complex<f32>
  %16 = complex.sin %c : complex<f32>
  %17 = complex.cos %c : complex<f32>
  %18 = complex.tan %c : complex<f32>
  %19 = complex.tanh %c : complex<f32>
  %20 = complex.add %c, %c : complex<f32>
  %21 = complex.sub %c, %c : complex<f32>
  %22 = complex.mul %c, %c : complex<f32>
  %23 = complex.div %c, %c : complex<f32>
  %24 = complex.pow %c, %c : complex<f32>
  %25 = complex.atan2 %c, %c : complex<f32>
  %26 = complex.eq %c, %c : complex<f32>
  %27 = complex.neq %c, %c : complex<f32>
  %28 = complex.mul %c, %c fastmath<nnan,contract> : complex<f32>
  %29 = complex.abs %z fastmath<fast> : complex<f64>
  %30 = complex.powi %c, %i : complex<f32>, i32
  %31 = complex.powi %c, %e fastmath<none> : complex<f32>, i8
  %32 = complex.bitcast %c : complex<f32> to i64
  %33 = complex.bitcast %d : f64 to complex<f32>
  return
}
