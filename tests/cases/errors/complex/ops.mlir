func.func @f() {
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----
func.func @f() {
  %0 = complex.constant [1.0 : f32, "i"] : complex<f32>
  return
}

// -----
func.func @f() {
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f32>
  return
}

// -----
func.func @f() {
  %0 = complex.constant [1.0, 1.0] : f64
  return
}

// -----
func.func @f(%f: f32, %d: f64) {
  %0 = "complex.create"(%f, %d) : (f32, f64) -> complex<f32>
  return
}

// -----
func.func @f(%f: f32) {
  %0 = "complex.create"(%f, %f) : (f32, f32) -> complex<f64>
  return
}

// -----
func.func @f(%f: f32) {
  %0 = complex.re %f : f32
  return
}

// -----
func.func @f(%c: complex<f32>) {
  %0 = "complex.abs"(%c) : (complex<f32>) -> f64
  return
}

// -----
func.func @f(%c: complex<f32>) {
  %0 = "complex.neg"(%c) : (complex<f32>) -> complex<f64>
  return
}

// -----
func.func @f(%i: i32) {
  %0 = complex.add %i, %i : i32
  return
}

// -----
func.func @f(%c: complex<f32>, %z: complex<f64>) {
  %0 = "complex.eq"(%c, %z) : (complex<f32>, complex<f64>) -> i1
  return
}

// -----
func.func @f(%c: complex<f32>, %f: f32) {
  %0 = complex.powi %c, %f : complex<f32>, f32
  return
}

// -----
func.func @f(%c: complex<f32>, %i: i32) {
  %0 = "complex.powi"(%c, %i) : (complex<f32>, i32) -> complex<f64>
  return
}

// -----
func.func @f(%x: index) {
  %0 = complex.bitcast %x : index to complex<f32>
  return
}

// -----
func.func @f(%c: complex<f32>) {
  %0 = complex.bitcast %c : complex<f32> to vector<2xf32>
  return
}

// -----
func.func @f(%f: f32) {
  %0 = complex.bitcast %f : f32 to i32
  return
}

// -----
func.func @f(%c: complex<f32>) {
  %0 = complex.bitcast %c : complex<f32> to i32
  return
}

// -----
func.func @f(%c: complex<f32>) {
  %0 = complex.neg %c {note = #complex.number<:i32 1, 2>} : complex<f32>
  return
}
