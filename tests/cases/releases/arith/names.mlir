// MLIR 17: maxima that propagate NaN
func.func @f(%x: f32) -> f32 {
  %m = arith.maxf %x, %x : f32
  %r = arith.minf %m, %x : f32
  return %r : f32
}

// -----
// MLIR 15: the absolute value
func.func @f(%x: f32) -> f32 {
  %r = math.abs %x : f32
  return %r : f32
}

// -----
// MLIR 24: a promise, and the usual rounding
func.func @f(%x: i8) -> f32 {
  %f = arith.uitofp %x nneg : i8 to f32
  %r = arith.addf %f, %f to_nearest_even : f32
  return %r : f32
}

// -----
// MLIR 24: another rounding
func.func @f(%x: f32) -> f32 {
  %r = arith.addf %x, %x downward : f32
  return %r : f32
}

// -----
// The old name beside a flag that came later.
func.func @f(%x: f32, %n: i32) -> f32 {
  %s = arith.addi %n, %n overflow<nsw> : i32
  %r = arith.maxf %x, %x : f32
  return %r : f32
}
