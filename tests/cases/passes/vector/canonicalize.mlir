// PIPELINE: canonicalize

func.func @values(%x: f32, %v: vector<2x2xf32>, %one: vector<1xf32>) -> (f32, f32, f32, vector<2xi32>, vector<4xi1>, f32) {
  %all = vector.broadcast %x : f32 to vector<2x2xf32>
  %0 = vector.extract %all[1, 0] : f32 from vector<2x2xf32>
  %put = vector.insert %x, %v [0, 1] : f32 into vector<2x2xf32>
  %1 = vector.extract %put[0, 1] : f32 from vector<2x2xf32>
  %2 = vector.extract %put[1, 1] : f32 from vector<2x2xf32>
  %table = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %3 = vector.extract %table[1] : vector<2xi32> from vector<2x2xi32>
  %three = arith.constant 3 : index
  %4 = vector.create_mask %three : vector<4xi1>
  %5 = vector.reduction <add>, %one, %x : vector<1xf32> into f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, vector<2xi32>, vector<4xi1>, f32
}

// The second write overlaps the last read, which therefore stays
func.func @transfers(%t: tensor<16xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %x: f32) -> (vector<4xf32>, vector<4xf32>) {
  %zero = arith.constant 0 : index
  %six = arith.constant 6 : index
  %eight = arith.constant 8 : index
  %first = vector.transfer_write %v, %t[%zero] : vector<4xf32>, tensor<16xf32>
  %second = vector.transfer_write %w, %first[%eight] : vector<4xf32>, tensor<16xf32>
  %0 = vector.transfer_read %second[%zero], %x : tensor<16xf32>, vector<4xf32>
  %1 = vector.transfer_read %second[%six], %x : tensor<16xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}
