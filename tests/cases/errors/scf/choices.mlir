func.func @no_else(%c: i1) {
  scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @yielded_count(%c: i1) {
  scf.if %c {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @yielded_type(%c: i1) {
  scf.execute_region -> f32 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @no_block() {
  scf.execute_region {
  }
  return
}

// -----

func.func @arguments() {
  scf.execute_region {
  ^bb0(%x: f32):
    scf.yield
  }
  return
}

// -----

func.func @case_count(%i: index) {
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @repeated_case(%i: index) {
  scf.index_switch %i
  case 3 {
    scf.yield
  }
  case 3 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @case_end(%i: index) {
  scf.index_switch %i
  case 3 {
    "demo.end"() : () -> ()
  }
  default {
  }
  return
}

// -----

func.func @case_values(%i: index) {
  scf.index_switch %i
  case 3 {
    scf.yield %i : index
  }
  default {
  }
  return
}

// -----

func.func @case_types(%i: index) {
  scf.index_switch %i -> f32
  default {
    scf.yield %i : index
  }
  return
}

// -----

func.func @stray_yield() {
  scf.yield
}
