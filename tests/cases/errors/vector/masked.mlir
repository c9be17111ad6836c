func.func @load_elements(%i: index, %row: vector<4xf32>, %mask: vector<4xi1>, %bytes: memref<?xi8>) {
  vector.maskedload %bytes[%i], %mask, %row : memref<?xi8>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @load_indices(%row: vector<4xf32>, %mask: vector<4xi1>, %memory: memref<?xf32>) {
  vector.maskedload %memory[], %mask, %row : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @load_mask(%i: index, %row: vector<4xf32>, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.maskedload %memory[%i], %half, %row : memref<?xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @load_pass_thru(%i: index, %ints: vector<4xi32>, %mask: vector<4xi1>, %memory: memref<?xf32>) {
  vector.maskedload %memory[%i], %mask, %ints : memref<?xf32>, vector<4xi1>, vector<4xi32> into vector<4xf32>
  return
}

// -----

func.func @store_mask(%i: index, %row: vector<4xf32>, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.maskedstore %memory[%i], %half, %row : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @expand_mask(%i: index, %row: vector<4xf32>, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.expandload %memory[%i], %half, %row : memref<?xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @compress_mask(%i: index, %row: vector<4xf32>, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.compressstore %memory[%i], %half, %row : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @gather_unranked(%row: vector<4xf32>, %ints: vector<4xi32>, %mask: vector<4xi1>, %any: tensor<*xf32>) {
  vector.gather %any[] [%ints], %mask, %row : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @gather_indices(%i: index, %short: vector<2xf32>, %ints: vector<4xi32>, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.gather %memory[%i] [%ints], %half, %short : memref<?xf32>, vector<4xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @scatter_mask(%i: index, %row: vector<4xf32>, %ints: vector<4xi32>, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.scatter %memory[%i] [%ints], %half, %row : memref<?xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @scatter_result(%i: index, %row: vector<4xf32>, %ints: vector<4xi32>, %mask: vector<4xi1>, %values: tensor<?xf32>) {
  vector.scatter %values[%i] [%ints], %mask, %row : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @view_dynamic(%memory: memref<?xf32>) {
  vector.type_cast %memory : memref<?xf32> to memref<vector<4xf32>>
  return
}

// -----

func.func @view_layout(%strided: memref<2x4xf32, strided<[8, 1]>>) {
  vector.type_cast %strided : memref<2x4xf32, strided<[8, 1]>> to memref<vector<2x4xf32>>
  return
}

// -----

func.func @view_result_layout(%grid: memref<2x4xf32>) {
  vector.type_cast %grid : memref<2x4xf32> to memref<2x4xf32, strided<[8, 1]>>
  return
}

// -----

func.func @view_space(%grid: memref<2x4xf32>) {
  vector.type_cast %grid : memref<2x4xf32> to memref<vector<2x4xf32>, 1>
  return
}

// -----

func.func @view_elements(%grid: memref<2x4xf32>) {
  vector.type_cast %grid : memref<2x4xf32> to memref<2xvector<4xi32>>
  return
}

// -----

func.func @view_shape(%grid: memref<2x4xf32>) {
  vector.type_cast %grid : memref<2x4xf32> to memref<vector<4x2xf32>>
  return
}

// -----

func.func @mask_two(%row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask {
    vector.reduction <add>, %row : vector<4xf32> into f32
    vector.reduction <add>, %row : vector<4xf32> into f32
  } : vector<4xi1>
  return
}

// -----

func.func @mask_no_end(%row: vector<4xf32>, %mask: vector<4xi1>) {
  "vector.mask"(%mask) ({
    vector.reduction <add>, %row : vector<4xf32> into f32
  }) : (vector<4xi1>) -> f32
  return
}

// -----

func.func @mask_yield_count(%row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----

func.func @mask_other_op(%row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask { arith.negf %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @mask_result_count(%row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask {
    vector.reduction <add>, %row : vector<4xf32> into f32
    vector.yield
  } : vector<4xi1>
  return
}

// -----

func.func @mask_other_value(%x: f32, %row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask {
    vector.reduction <add>, %row : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask_result_type(%row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

func.func @mask_of_reduction(%row: vector<4xf32>, %half: vector<2xi1>) {
  vector.mask %half { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_of_transfer(%x: f32, %i: index, %half: vector<2xi1>, %memory: memref<?xf32>) {
  vector.mask %half { vector.transfer_read %memory[%i], %x : memref<?xf32>, vector<4xf32> } : vector<2xi1> -> vector<4xf32>
  return
}

// -----

func.func @mask_of_contraction(%row: vector<4xf32>, %short: vector<2xf32>, %tile: vector<2x4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask { vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
    %tile, %row, %short : vector<2x4xf32>, vector<4xf32> into vector<2xf32> } : vector<4xi1> -> vector<2xf32>
  return
}

// -----

func.func @passthru_unwanted(%x: f32, %row: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask, %x { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @passthru_without_result(%x: f32, %mask: vector<4xi1>) {
  vector.mask %mask, %x { } : vector<4xi1>
  return
}

// -----

func.func @passthru_type(%x: f32, %i: index, %mask: vector<4xi1>, %memory: memref<?xf32>) {
  "vector.mask"(%mask, %x) ({
    %0 = vector.transfer_read %memory[%i], %x : memref<?xf32>, vector<4xf32>
    vector.yield %0 : vector<4xf32>
  }) : (vector<4xi1>, f32) -> vector<4xf32>
  return
}
