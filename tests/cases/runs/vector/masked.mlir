memref.global "private" @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @loads() -> (vector<3xi32>, vector<3xi32>, vector<3xi32>, vector<3xi32>, vector<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %grid = memref.get_global @grid : memref<2x3xi32>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %others = arith.constant dense<-1> : vector<3xi32>
  %distances = arith.constant dense<[4, 99, -1]> : vector<3xi8>
  %masked = vector.maskedload %grid[%c1, %c0], %mask, %others : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %spread = vector.expandload %grid[%c1, %c1], %mask, %others : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %picked = vector.gather %grid[%c0, %c1] [%distances], %mask, %others
    : memref<2x3xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %read = vector.mask %mask { vector.transfer_read %grid[%c0, %c0], %zero : memref<2x3xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  %cell = vector.type_cast %grid : memref<2x3xi32> to memref<vector<2x3xi32>>
  %whole = memref.load %cell[] : memref<vector<2x3xi32>>
  return %masked, %spread, %picked, %read, %whole : vector<3xi32>, vector<3xi32>, vector<3xi32>, vector<3xi32>, vector<2x3xi32>
}

func.func @stores() -> vector<12xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %c9 = arith.constant 9 : index
  %zeros = arith.constant dense<0> : vector<12xi32>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %x = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %distances = arith.constant dense<[2, 1, 0]> : vector<3xi32>
  %row = memref.alloc() : memref<12xi32>
  vector.store %zeros, %row[%c0] : memref<12xi32>, vector<12xi32>
  vector.maskedstore %row[%c0], %mask, %x : memref<12xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %row[%c3], %mask, %x : memref<12xi32>, vector<3xi1>, vector<3xi32>
  vector.scatter %row[%c6] [%distances], %mask, %x : memref<12xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  vector.mask %mask { vector.transfer_write %x, %row[%c9] : vector<3xi32>, memref<12xi32> } : vector<3xi1>
  %all = vector.load %row[%c0] : memref<12xi32>, vector<12xi32>
  return %all : vector<12xi32>
}

func.func @a_lane_past_the_end() {
  %c1 = arith.constant 1 : index
  %grid = memref.get_global @grid : memref<2x3xi32>
  %mask = arith.constant dense<true> : vector<3xi1>
  %x = arith.constant dense<0> : vector<3xi32>
  vector.maskedstore %grid[%c1, %c1], %mask, %x : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  return
}
