module attributes {bad.value = 256 : i8} {}
// -----
module attributes {bad.value = -129 : i8} {}
// -----
module attributes {bad.value = 128 : si8} {}
// -----
module attributes {bad.value = -1 : ui8} {}
// -----
module attributes {bad.value = 1 : i0} {}
// -----
module attributes {bad.value = 18446744073709551616} {}
// -----
module attributes {bad.value = 9223372036854775808 : index} {}
// -----
module attributes {bad.value = -0} {}
// -----
module attributes {bad.value = - x} {}
// -----
module attributes {bad.value = 1 : tensor<i8>} {}
// -----
module attributes {bad.value = 1.5 : i32} {}
// -----
module attributes {bad.value = 1 : f32} {}
// -----
module attributes {bad.value = -0x1 : f32} {}
// -----
module attributes {bad.value = 0x10000 : f16} {}
