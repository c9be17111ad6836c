func.func @f(%n: index) {
  %r = "affine.apply"(%n) <{map = affine_map<() -> (0)>}> : (index) -> index
  return
}

// -----

func.func @f() {
  %r = "affine.apply"() <{map = affine_map<() -> (0, 1)>}> : () -> index
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.apply affine_map<(i) -> (i)>()[%n]
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.apply affine_set<(i) : (i >= 0)>(%n)
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.min affine_map<(i) -> (i)>(%n)[%n]
  return
}

// -----

func.func @f() {
  %r = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @f() {
  "affine.if"() ({
    affine.yield
  }, {}) : () -> ()
  return
}

// -----

func.func @f(%n: index) {
  "affine.if"(%n) <{condition = affine_set<() : ()>}> ({
    affine.yield
  }, {}) : (index) -> ()
  return
}

// -----

func.func @f() {
  affine.if affine_map<() -> ()>() {}
  return
}

// -----

func.func @f(%n: index) {
  affine.if affine_set<(i)[n] : (i >= n)>(%n) {}
  return
}

// -----

func.func @f() {
  affine.if affine_set<() : ()>() {
  ^then(%i: index):
  }
  return
}

// -----

func.func @f(%x: f32) {
  %r = affine.if affine_set<() : ()>() -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.delinearize_index %n into (2, 3) : index
  return
}

// -----

func.func @f(%n: index) {
  %r:2 = affine.delinearize_index %n into (0) : index, index
  return
}

// -----

func.func @f(%n: index) {
  %r = "affine.delinearize_index"(%n, %n) <{static_basis = array<i64: 4>}> : (index, index) -> index
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.linearize_index [%n, %n, %n] by (2) : index
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.linearize_index [%n] by (-9223372036854775808) : index
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.linearize_index [%n] by () : i32
  return
}
