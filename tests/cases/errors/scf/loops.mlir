func.func @untyped_value(%n: index) {
  scf.for %i = %n to %n step %n iter_args(%a = %n) -> () {
  }
  return
}

// -----

func.func @bound_types(%n: index, %k: i32) {
  "scf.for"(%n, %n, %k) ({
  ^bb0(%i: index):
    scf.yield
  }) : (index, index, i32) -> ()
  return
}

// -----

func.func @result_count(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: index):
    scf.yield
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @no_counter(%n: index) {
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @counter_type(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @argument_count(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: index, %a: f32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @argument_type(%n: index) {
  "scf.for"(%n, %n, %n, %n) ({
  ^bb0(%i: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, index) -> f32
  return
}

// -----

func.func @result_type(%n: index) {
  "scf.for"(%n, %n, %n, %n) ({
  ^bb0(%i: index, %a: index):
    scf.yield %a : index
  }) : (index, index, index, index) -> f32
  return
}

// -----

func.func @yielded_count(%n: index) {
  scf.for %i = %n to %n step %n {
    scf.yield %i : index
  }
  return
}

// -----

func.func @yielded_type(%n: index, %x: f32) {
  scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @nothing_yielded(%x: f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %one step %one iter_args(%a = %x) -> f32 {
  }
  return
}

// -----

func.func @step_of_zero(%n: index) {
  %zero = arith.constant 0 : index
  scf.for %i = %n to %n step %zero {
  }
  return
}

// -----

func.func @before_end() {
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @after_end(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}

// -----

func.func @into_before(%c: i1) {
  "scf.while"(%c) ({
    scf.condition(%c)
  }, {
    scf.yield
  }) : (i1) -> ()
  return
}

// -----

func.func @to_results(%c: i1) {
  scf.while : () -> i1 {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

func.func @into_after(%c: i1) {
  scf.while : () -> i1 {
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%x: f32):
    scf.yield
  }
  return
}

// -----

func.func @back_to_before(%c: i1) {
  scf.while (%a = %c) : (i1) -> () {
    scf.condition(%a)
  } do {
    scf.yield
  }
  return
}
