#product = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
#dot = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}

func.func @contractions() -> (vector<2x2xi32>, vector<2x2xi32>, f32) {
  %x = arith.constant dense<[[100, -2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %start = arith.constant dense<1> : vector<2x2xi32>
  %all = vector.contract #product %x, %x, %start : vector<2x3xi8>, vector<2x3xi8> into vector<2x2xi32>
  %wide = arith.extsi %x : vector<2x3xi8> to vector<2x3xi32>
  %mask = vector.constant_mask [2, 1, 2] : vector<2x2x3xi1>
  %some = vector.mask %mask {
    vector.contract #product %wide, %wide, %start : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>
  } : vector<2x2x3xi1> -> vector<2x2xi32>
  %y = arith.constant dense<[1.5, 2.0]> : vector<2xf32>
  %one = arith.constant 1.0 : f32
  %dot = vector.contract #dot %y, %y, %one : vector<2xf32>, vector<2xf32> into f32
  return %all, %some, %dot : vector<2x2xi32>, vector<2x2xi32>, f32
}

func.func @outer_products() -> (vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>) {
  %x = arith.constant dense<[1.0, -2.0]> : vector<2xf32>
  %y = arith.constant dense<[1.0, 10.0, 100.0]> : vector<3xf32>
  %three = arith.constant 3.0 : f32
  %plain = vector.outerproduct %x, %y : vector<2xf32>, vector<3xf32>
  %doubled = vector.outerproduct %x, %y, %plain : vector<2xf32>, vector<3xf32>
  %greater = vector.outerproduct %x, %three, %x {kind = #vector.kind<maximumf>} : vector<2xf32>, f32
  return %plain, %doubled, %greater : vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>
}

func.func @reductions() -> (vector<3xi32>, i32, i32, i32) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %start = arith.constant dense<[10, 20, 30]> : vector<3xi32>
  %one = arith.constant 1 : i32
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %none = arith.constant dense<false> : vector<3xi1>
  %columns = vector.multi_reduction <add>, %x, %start [0] : vector<2x3xi32> to vector<3xi32>
  %all = vector.multi_reduction <mul>, %x, %one [0, 1] : vector<2x3xi32> to i32
  %some = vector.mask %ends { vector.reduction <add>, %start : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %neutral = vector.mask %none { vector.reduction <minsi>, %start : vector<3xi32> into i32 } : vector<3xi1> -> i32
  return %columns, %all, %some, %neutral : vector<3xi32>, i32, i32, i32
}

func.func @scans() -> (vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, vector<2xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %start = arith.constant dense<[10, 20]> : vector<2xi32>
  %with:2 = vector.scan <add>, %x, %start {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %without:2 = vector.scan <add>, %x, %start {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  return %with#0, %with#1, %without#0, %without#1 : vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, vector<2xi32>
}
