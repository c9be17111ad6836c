func.func @accesses(%memory: memref<?xf32>, %values: tensor<?xf32>, %i: index, %at: vector<4xi32>, %mask: vector<4xi1>, %v: vector<4xf32>, %tile: memref<2x4xf32>) {
  %0 = vector.maskedload %memory[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %memory[%i], %mask, %v {alignment = 16} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %1 = vector.expandload %memory[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %memory[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.gather %values[%i] [%at], %mask, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %memory[%i] [%at], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %3 = vector.scatter %values[%i] [%at], %mask, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %4 = vector.type_cast %tile : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}

func.func @masking(%memory: memref<?xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  %0 = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %1 = vector.mask %mask, %v { vector.transfer_read %memory[%i], %x : memref<?xf32>, vector<4xf32> } {my.note} : vector<4xi1> -> vector<4xf32>
  vector.mask %mask { vector.transfer_write %v, %memory[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  vector.mask %mask { } : vector<4xi1>
  %2:2 = vector.mask %mask { vector.yield %v, %x : vector<4xf32>, f32 } : vector<4xi1> -> (vector<4xf32>, f32)
  %3 = vector.mask %mask {
    %sum = vector.multi_reduction <add>, %v, %x [0] : vector<4xf32> to f32
    vector.yield %sum : f32
  } : vector<4xi1> -> f32
  return
}
