func.func @counted(%n: index, %k: i32, %x: f32) {
  scf.for %i = %n to %n step %n {
  } {note}
  %0:2 = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x, %b = %k) -> (f32, i32) : i32 {
    scf.yield %a, %i : f32, i32
  }
  return
}

func.func @conditional(%c: i1, %x: f32) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %0 = scf.while (%a = %x) : (f32) -> i1 {
    scf.condition(%c) {note} %c : i1
  } do {
  ^bb0(%b: i1):
    scf.yield %x : f32
  } attributes {note}
  return
}
