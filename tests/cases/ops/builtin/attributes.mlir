#shared = {inner = [1, 2.0, 3 : i8]}
module @simple attributes {
  a.unit,
  a.units = [unit],
  a.strings = ["", "tab\t newline\n quote\" backslash\\", "\00\FF", "é", "typed" : i8],
  a.symbols = [@f, @"two words", @outer::@middle::@"9"],
  a.nested = [[], [[#shared]], {}, {z, a = #shared, "needs quotes" = 1}],
  a.strided = [strided<[]>, strided<[4, 1], offset: 0>, strided<[?], offset: ?>]
} {}

module @affine attributes {
  a.maps = [affine_map<() -> ()>, affine_map<(i)[n] -> (i + n, i floordiv 4)>, affine_map<() -> ()>],
  a.set = affine_set<(i)[n] : (i >= 0, n - i == 0)>
} {}

module @distinct attributes {
  a.first = distinct[7]<>,
  a.same = distinct[7]<>,
  a.valued = [distinct[3]<"x">, distinct[4]<"x">, distinct[5]<distinct[3]<"x">>]
} {}

module @arrays attributes {
  a.empty = [array<i1>, array<i32>, array<f16>],
  a.integers = [array<i1: true, false>, array<i8: -128, 255>, array<ui16: 65535>, array<i32: 1, -2>, array<i64: 3>],
  a.floats = [array<f32: 1.5, 0x7F800000>, array<f64: -0.25>, array<bf16: 2.0>]
} {}
