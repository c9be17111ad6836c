func.func @f(%i: i32) {
  %0 = index.casts %i : i32 to i64
  return
}

// -----
func.func @f(%x: index) {
  %0 = index.castu %x : index to index
  return
}

// -----
func.func @f(%f: f32) {
  %0 = index.casts %f : f32 to index
  return
}

// -----
func.func @f(%x: index, %i: i32) {
  %0 = "index.add"(%x, %i) : (index, i32) -> index
  return
}

// -----
func.func @f(%x: index) {
  %0 = index.cmp less(%x, %x)
  return
}

// -----
func.func @f(%x: index) {
  %0 = "index.cmp"(%x, %x) <{pred = 2}> : (index, index) -> i1
  return
}

// -----
func.func @f() {
  %0 = "index.constant"() <{value = 1 : i32}> : () -> index
  return
}
