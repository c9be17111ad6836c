module attributes {bad.value = loc()} {}
// -----
module attributes {bad.value = loc("a.py":)} {}
// -----
module attributes {bad.value = loc("a.py":1:4294967296)} {}
// -----
module attributes {bad.value = loc("a.py":1:2 to 3)} {}
// -----
module attributes {bad.value = loc("name"(1))} {}
// -----
module attributes {bad.value = loc(callsite("callee" "caller"))} {}
// -----
module attributes {bad.value = loc(fused("x"))} {}
// -----
module attributes {bad.value = loc(fused<1["x"])} {}
// -----
module {} loc(#never)
// -----
#number = 1
module {} loc(#number)
