// PIPELINE: lower-affine

func.func @f(%m: memref<8xi64>, %i: index) {
  %s = affine.load %m[%i] {alignment = 4 : i64} : memref<8xi64>
  affine.store %s, %m[%i] {alignment = 2 : i64, nontemporal = true} : memref<8xi64>
  %v = affine.vector_load %m[%i] {alignment = 4 : i64} : memref<8xi64>, vector<2xi64>
  affine.vector_store %v, %m[%i] {alignment = 1 : i64} : memref<8xi64>, vector<2xi64>
  %odd = affine.load %m[%i] {alignment = 3 : i64} : memref<8xi64>
  return
}
