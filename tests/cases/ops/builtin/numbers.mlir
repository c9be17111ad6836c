module @integers attributes {
  n.default = [0, -1, 0x7f, 9223372036854775807, -9223372036854775808],
  n.booleans = [true, false, 1 : i1, -1 : i1, 1 : ui1, -1 : si1],
  n.signless_takes_both_ranges = [255 : i8, -128 : i8, 18446744073709551615],
  n.signed = [127 : si8, -128 : si8, -1 : si33],
  n.unsigned = [255 : ui8, 18446744073709551615 : ui64],
  n.index = [-5 : index, 9223372036854775807 : index],
  n.no_bits = 0 : i0,
  n.wide = [-1 : i65, 340282366920938463463374607431768211455 : ui128, -18446744073709551617 : i200, 7 : i4000]
} {}

module @floats attributes {
  n.six_digits = [0.1, 1., -0.0, 1.5e300, 0.1 : f32, 0.1 : f16, 0.1 : bf16, 0.1 : tf32],
  n.all_digits = [0.30000000000000004, 3.14159265 : f32, 0.00123456789 : f32, 3.4028235e38 : f32],
  n.no_literal = [16777216.0 : f32, 1.0e39 : f32, 0x7FC00001 : f32, 0xFFF0000000000000 : f64],
  n.subnormal = [0x1 : f16, 0x1 : f32, 0x1 : f64],
  n.wide = [0.1 : f80, 0.1 : f128, 0x7FFF8000000000000000 : f80, -2.5 : f128],
  n.small = [448.0 : f8E4M3FN, 0x7F : f8E4M3FN, 0x80 : f8E5M2FNUZ, 0.3 : f8E3M4, 4.0 : f8E8M0FNU],
  n.between = [0x40008000000000000001 : f80, 0x40008000000000000000 : f80],
  n.saturating = [6.9 : f4E2M1FN, -7.7 : f6E2M3FN, 0.3 : f6E3M2FN]
} {}
