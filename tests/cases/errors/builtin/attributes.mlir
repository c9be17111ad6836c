module attributes {bad.value = "unknown \q escape"} {}
// -----
module attributes {bad.value = "unclosed} {}
// -----
module attributes {bad.value = [1, 2} {}
// -----
module attributes {bad.value = [1,]} {}
// -----
module attributes {bad.value = {a, a}} {}
// -----
module attributes {bad.value = {"" = 1}} {}
// -----
module attributes {bad.value = {1 = 1}} {}
// -----
module attributes {bad.value = @9} {}
// -----
module attributes {bad.value = @outer::inner} {}
// -----
module attributes {bad.value = #missing} {}
// -----
module attributes {bad.value = strided<[1.5]>} {}
// -----
module attributes {bad.value = strided<[1], start: 0>} {}
// -----
module attributes {bad.value = [distinct[0]<1>, distinct[0]<2>]} {}
// -----
module attributes {bad.value = distinct<1>} {}
// -----
module attributes {bad.value = array<index: 1>} {}
// -----
module attributes {bad.value = array<i3: 1>} {}
// -----
module attributes {bad.value = array<i1: 1>} {}
// -----
module attributes {bad.value = array<i8: 256>} {}
// -----
module attributes {bad.value = array<i8: true>} {}
// -----
module attributes {bad.value = array<i8 1>} {}
// -----
#twice = 1
#twice = 2
// -----
#with.dot = 1
