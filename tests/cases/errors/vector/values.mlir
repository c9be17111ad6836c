func.func @broadcast_elements(%x: f32) {
  vector.broadcast %x : f32 to vector<2xi8>
  return
}

// -----

func.func @broadcast_source(%t: tensor<2xf32>) {
  vector.broadcast %t : tensor<2xf32> to vector<2xf32>
  return
}

// -----

func.func @broadcast_rank(%v: vector<1x2xf32>) {
  vector.broadcast %v : vector<1x2xf32> to vector<2xf32>
  return
}

// -----

func.func @broadcast_size(%v: vector<2xf32>) {
  vector.broadcast %v : vector<2xf32> to vector<[2]xf32>
  return
}

// -----

func.func @extracted_elements(%v: vector<2xf32>) {
  vector.extract %v[0] : i8 from vector<2xf32>
  return
}

// -----

func.func @extracted_rank_0(%v: vector<2xf32>) {
  vector.extract %v[0] : vector<f32> from vector<2xf32>
  return
}

// -----

func.func @position_operands(%v: vector<2xf32>, %i: index) {
  "vector.extract"(%v, %i) <{static_position = array<i64: 0>}> : (vector<2xf32>, index) -> f32
  return
}

// -----

func.func @extract_depth(%v: vector<2xf32>) {
  vector.extract %v[0, 0] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract_index(%v: vector<2xf32>) {
  vector.extract %v[-2] : f32 from vector<2xf32>
  return
}

// -----

func.func @extracted_type(%v: vector<2x3xf32>) {
  vector.extract %v[0] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

func.func @insert_result(%v: vector<2xf32>, %x: f32) {
  "vector.insert"(%x, %v) <{static_position = array<i64: 0>}> : (f32, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @inserted_rank_0(%v: vector<2xf32>, %x: vector<f32>) {
  vector.insert %x, %v[0] : vector<f32> into vector<2xf32>
  return
}

// -----

func.func @insert_depth(%v: vector<2xf32>, %x: f32) {
  vector.insert %x, %v[0, 0] : f32 into vector<2xf32>
  return
}

// -----

func.func @inserted_vector(%v: vector<2xf32>) {
  vector.insert %v, %v[0] : vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @inserted_scalar(%v: vector<2xf32>, %x: f32) {
  vector.insert %x, %v[] : f32 into vector<2xf32>
  return
}

// -----

func.func @insert_index(%v: vector<2xf32>, %x: f32) {
  vector.insert %x, %v[2] : f32 into vector<2xf32>
  return
}

// -----

func.func @inserted_size(%v: vector<2x3xf32>, %row: vector<4xf32>) {
  vector.insert %row, %v[0] : vector<4xf32> into vector<2x3xf32>
  return
}

// -----

func.func @fma_types(%v: vector<2xf32>) {
  "vector.fma"(%v, %v, %v) : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @accumulator(%v: vector<2xf32>, %x: i8) {
  "vector.reduction"(%v, %x) <{kind = #vector.kind<add>}> : (vector<2xf32>, i8) -> f32
  return
}

// -----

func.func @reduction_rank(%v: vector<2x2xf32>) {
  vector.reduction <add>, %v : vector<2x2xf32> into f32
  return
}

// -----

func.func @reduction_kind(%v: vector<2xf32>) {
  vector.reduction <xor>, %v : vector<2xf32> into f32
  return
}

// -----

func.func @sizes_for_rank_0() {
  vector.constant_mask [] : vector<i1>
  return
}

// -----

func.func @size_for_rank_0() {
  vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @older_op(%x: f32) {
  vector.splat %x : vector<2xf32>
  return
}

// -----

func.func @mask_rank() {
  vector.constant_mask [1] : vector<2x2xi1>
  return
}

// -----

func.func @mask_size() {
  vector.constant_mask [3] : vector<2xi1>
  return
}

// -----

func.func @scalable_mask() {
  vector.constant_mask [1] : vector<[2]xi1>
  return
}

// -----

func.func @partly_empty_mask() {
  vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @operands_for_rank_0() {
  vector.create_mask : vector<i1>
  return
}

// -----

func.func @mask_operands(%n: index) {
  vector.create_mask %n : vector<2x2xi1>
  return
}
