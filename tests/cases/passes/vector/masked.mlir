// PIPELINE: cse,sccp,canonicalize
// A masked op is not the plain one: it is neither merged with that, nor folded or rewritten as that would be.
func.func @not_merged(%v: vector<4xf32>, %mask: vector<4xi1>) -> (f32, f32, f32) {
  %all = vector.reduction <add>, %v : vector<4xf32> into f32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %same = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %all, %some, %same : f32, f32, f32
}

func.func @not_rewritten(%v: vector<1xf32>, %x: f32, %mask: vector<1xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <add>, %v, %x : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0 : f32
}

func.func @not_forwarded(%t: tensor<4xf32>, %v: vector<4xf32>, %x: f32, %i: index, %mask: vector<4xi1>) -> vector<4xf32> {
  %0 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = vector.mask %mask { vector.transfer_read %0[%i], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %1 : vector<4xf32>
}

func.func @effects(%m: memref<?xf32>, %v: vector<4xf32>, %i: index, %mask: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>) {
  %unused = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %0 = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.mask %mask { vector.transfer_write %1, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %2 = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %2 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0, %3 : vector<4xf32>, vector<4xf32>
}
