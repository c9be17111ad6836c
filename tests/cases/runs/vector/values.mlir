memref.global "private" @row : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]>

func.func @lanes() -> (f32, vector<4xf32>, vector<4xf32>, vector<4xf32>, f32, vector<2x3xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %third = vector.extract %x[2] : f32 from vector<4xf32>
  %spread = vector.broadcast %third : f32 to vector<4xf32>
  %changed = vector.insert %third, %x[%c1] : f32 into vector<4xf32>
  %fused = vector.fma %x, %x, %spread : vector<4xf32>
  %sum = vector.reduction <add>, %x, %third : vector<4xf32> into f32
  %fixed = vector.constant_mask [1, 2] : vector<2x3xi1>
  %made = vector.create_mask %c3 : vector<4xi1>
  vector.print %sum : f32
  return %third, %spread, %changed, %fused, %sum, %fixed, %made : f32, vector<4xf32>, vector<4xf32>, vector<4xf32>, f32, vector<2x3xi1>, vector<4xi1>
}

func.func @transfers() -> (memref<4xf32>, vector<4xf32>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %filler = arith.constant 9.0 : f32
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %row = memref.get_global @row : memref<4xf32>
  %end = vector.transfer_read %row[%c2], %filler : memref<4xf32>, vector<4xf32>
  %pair = vector.load %row[%c0] : memref<4xf32>, vector<2xf32>
  vector.store %pair, %row[%c2] : memref<4xf32>, vector<2xf32>
  vector.transfer_write %pair, %row[%c1], %mask : vector<2xf32>, memref<4xf32>
  return %row, %end, %pair : memref<4xf32>, vector<4xf32>, vector<2xf32>
}

func.func @is_not_in_bounds_as_it_says() -> vector<4xf32> {
  %c2 = arith.constant 2 : index
  %filler = arith.constant 9.0 : f32
  %row = memref.get_global @row : memref<4xf32>
  %end = vector.transfer_read %row[%c2], %filler {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  return %end : vector<4xf32>
}
