func.func @conditions(%c: i1, %x: f32) {
  scf.if %c {
    "demo.act"() : () -> ()
  }
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  } {note}
  return
}

func.func @switches(%i: index, %x: f32) {
  scf.index_switch %i
  default {
  }
  %0 = scf.index_switch %i {note} -> f32
  case -1 {
    scf.yield %x : f32
  }
  case 7 {
    %negated = arith.negf %x : f32
    scf.yield %negated : f32
  }
  default {
    %doubled = arith.addf %x, %x : f32
    scf.yield %doubled : f32
  }
  return
}

func.func @regions(%x: f32) {
  scf.execute_region {
    scf.yield
  }
  %0 = scf.execute_region -> f32 no_inline {
    cf.br ^end
  ^end:
    scf.yield %x : f32
  }
  return
}
