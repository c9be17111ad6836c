// PIPELINE: cse
func.func @transfers(%m: memref<4xf32>, %t: tensor<4xf32>, %x: f32, %i: index) {
  %0 = vector.transfer_read %m[%i], %x : memref<4xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<4xf32>
  %unused = vector.transfer_write %0, %t[%i] : vector<4xf32>, tensor<4xf32>
  vector.transfer_write %1, %m[%i] : vector<4xf32>, memref<4xf32>
  %2 = vector.transfer_read %m[%i], %x : memref<4xf32>, vector<4xf32>
  %3 = vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<4xf32>
  "demo.use"(%0, %2, %3) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> ()
  return
}
