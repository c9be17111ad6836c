func.func @contract_iterator(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["window"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_factors(%x: f32, %row: vector<4xf32>, %ints: vector<4xi32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %row, %ints, %x : vector<4xf32>, vector<4xi32> into f32
  return
}

// -----

func.func @contract_signed(%n: i32, %signed: vector<4xsi32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %signed, %signed, %n : vector<4xsi32>, vector<4xsi32> into i32
  return
}

// -----

func.func @contract_map_count(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_no_map(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, 1], iterator_types = ["reduction"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_symbols(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i)[s] -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_inputs(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_outputs(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_projection(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract_nothing(%row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    %row, %row, %row : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @contract_lengths(%x: f32, %row: vector<4xf32>, %short: vector<2xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %row, %short, %x : vector<4xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_batches(%short: vector<2xf32>, %tile: vector<2x4xf32>, %square: vector<4x4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
    %tile, %square, %short : vector<2x4xf32>, vector<4x4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_to_vector(%row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
    %row, %row, %row : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @contract_idle_loop(%row: vector<4xf32>, %short: vector<2xf32>, %tile: vector<2x4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "reduction", "parallel"]}
    %tile, %row, %short : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_result(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
    %tile, %row, %row : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @contract_kind(%x: f32, %row: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<xor>}
    %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @outer_point(%row: vector<4xf32>, %point: vector<f32>) {
  vector.outerproduct %point, %row : vector<f32>, vector<4xf32>
  return
}

// -----

func.func @outer_elements(%row: vector<4xf32>, %ints: vector<4xi32>) {
  vector.outerproduct %row, %ints : vector<4xf32>, vector<4xi32>
  return
}

// -----

func.func @outer_lhs(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.outerproduct %tile, %row : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_rhs(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.outerproduct %row, %tile : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @outer_rank(%x: f32, %row: vector<4xf32>) {
  "vector.outerproduct"(%row, %x) : (vector<4xf32>, f32) -> vector<2x4xf32>
  return
}

// -----

func.func @outer_rows(%row: vector<4xf32>) {
  "vector.outerproduct"(%row, %row) : (vector<4xf32>, vector<4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @outer_columns(%row: vector<4xf32>) {
  "vector.outerproduct"(%row, %row) : (vector<4xf32>, vector<4xf32>) -> vector<4x2xf32>
  return
}

// -----

func.func @outer_scalable(%row: vector<4xf32>, %long: vector<[4]xf32>) {
  vector.outerproduct %long, %row : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_acc(%x: f32, %row: vector<4xf32>, %short: vector<2xf32>) {
  "vector.outerproduct"(%row, %x, %short) : (vector<4xf32>, f32, vector<2xf32>) -> vector<4xf32>
  return
}

// -----

func.func @outer_kind(%x: f32, %row: vector<4xf32>) {
  vector.outerproduct %row, %x, %row {kind = #vector.kind<and>} : vector<4xf32>, f32
  return
}

// -----

func.func @reduce_acc(%n: i32, %row: vector<4xf32>) {
  "vector.multi_reduction"(%row, %n) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0>}> : (vector<4xf32>, i32) -> f32
  return
}

// -----

func.func @reduce_elements(%n: i32, %row: vector<4xf32>) {
  vector.multi_reduction <add>, %row, %n [0] : vector<4xf32> to i32
  return
}

// -----

func.func @reduce_shape(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.multi_reduction <add>, %tile, %row [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @reduce_twice(%x: f32, %row: vector<4xf32>) {
  vector.multi_reduction <add>, %row, %x [0, 0] : vector<4xf32> to f32
  return
}

// -----

func.func @reduce_kind(%x: f32, %row: vector<4xf32>) {
  vector.multi_reduction <or>, %row, %x [0] : vector<4xf32> to f32
  return
}

// -----

func.func @scan_dimension(%row: vector<4xf32>, %point: vector<f32>) {
  vector.scan <add>, %row, %point {inclusive = true, reduction_dim = 1} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @scan_rank(%row: vector<4xf32>) {
  vector.scan <add>, %row, %row {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @scan_shape(%short: vector<2xf32>, %tile: vector<2x4xf32>) {
  vector.scan <add>, %tile, %short {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_kind(%row: vector<4xf32>, %point: vector<f32>) {
  vector.scan <xor>, %row, %point {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @scan_result(%row: vector<4xf32>, %point: vector<f32>) {
  "vector.scan"(%row, %point) <{inclusive = true, kind = #vector.kind<add>, reduction_dim = 0}> : (vector<4xf32>, vector<f32>) -> (vector<4xf32>, vector<4xf32>)
  return
}
