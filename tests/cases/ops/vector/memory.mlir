func.func @whole(%m: memref<8x8xf32>, %rows: memref<8xvector<4xf32>>, %i: index) {
  %0 = vector.load %m[%i, %i] {alignment = 16} : memref<8x8xf32>, vector<4xf32>
  vector.store %0, %rows[%i] {nontemporal = true} : memref<8xvector<4xf32>>, vector<4xf32>
  return
}

func.func @transfers(%m: memref<8x8xf32>, %t: tensor<?x?xf32>, %rows: memref<8xvector<4xf32>>, %mask: vector<2x3xi1>, %x: f32, %i: index) {
  %0 = vector.transfer_read %m[%i, %i], %x {in_bounds = [false]} : memref<8x8xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i], %x, %mask {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<3x5x2xf32>
  %2 = vector.transfer_read %rows[%i], %0 : memref<8xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %2, %m[%i, %i] {in_bounds = [true, false]} : vector<2x4xf32>, memref<8x8xf32>
  %3 = vector.broadcast %x : f32 to vector<2x3xf32>
  %4 = vector.transfer_write %3, %t[%i, %i], %mask : vector<2x3xf32>, tensor<?x?xf32>
  return
}
