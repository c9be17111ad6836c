func.func @unknown(%v: vector<2x3xi8>) {
  %0 = "vector.shape_cast"(%v) : (vector<2x3xi8>) -> vector<6xi8>
  return
}
