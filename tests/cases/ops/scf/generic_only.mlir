func.func @attributes_without_regions(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    "scf.reduce"() {note} : () -> ()
  }
  return
}

func.func @uneven_bounds(%n: index) {
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}
