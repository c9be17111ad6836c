#matmul = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"],
  doc = "a note"
}

func.func @products(%a: vector<2x3xf16>, %b: vector<3x[4]xf16>, %c: vector<2x[4]xf32>, %row: vector<4xi32>, %n: i32) {
  %0 = vector.contract #matmul %a, %b, %c : vector<2x3xf16>, vector<3x[4]xf16> into vector<2x[4]xf32>
  %1 = vector.contract {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"], kind = #vector.kind<maxsi>
  } %row, %row, %n {my.note} : vector<4xi32>, vector<4xi32> into i32
  %2 = vector.outerproduct %row, %row : vector<4xi32>, vector<4xi32>
  %3 = vector.outerproduct %row, %row, %2 : vector<4xi32>, vector<4xi32>
  %4 = vector.outerproduct %row, %n, %row {kind = #vector.kind<xor>, my.note} : vector<4xi32>, i32
  %5 = vector.multi_reduction <add>, %2, %row [1] : vector<4x4xi32> to vector<4xi32>
  %6 = vector.multi_reduction <minui>, %2, %n {my.note} [0, 1] : vector<4x4xi32> to i32
  %7 = vector.multi_reduction <mul>, %row, %row [] : vector<4xi32> to vector<4xi32>
  %8:2 = vector.scan <add>, %2, %row {inclusive = true, reduction_dim = 1} : vector<4x4xi32>, vector<4xi32>
  return
}
