func.func @stride(%m: memref<8xf32, strided<[2]>>, %i: index) {
  vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @load_rank(%m: memref<f32>) {
  vector.load %m[] : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @load_vector(%m: memref<8xvector<4xf32>>, %i: index) {
  vector.load %m[%i] : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @load_elements(%m: memref<8xf32>, %i: index) {
  vector.load %m[%i] : memref<8xf32>, vector<2xi8>
  return
}

// -----

func.func @store_rank(%m: memref<f32>, %v: vector<2xf32>) {
  vector.store %v, %m[] : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @store_vector(%m: memref<8xvector<4xf32>>, %v: vector<2xf32>, %i: index) {
  vector.store %v, %m[%i] : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @store_elements(%m: memref<8xi8>, %v: vector<2xf32>, %i: index) {
  vector.store %v, %m[%i] : memref<8xi8>, vector<2xf32>
  return
}

// -----

func.func @indices(%m: memref<8xf32>) {
  vector.load %m[] : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @print_both(%x: f32) {
  vector.print %x : f32 str "x"
  return
}
