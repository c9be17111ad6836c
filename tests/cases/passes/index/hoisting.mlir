// PIPELINE: canonicalize,cse,loop-invariant-code-motion

// A division may trap, so it stays in a loop that may not run. Other dialects fold with these constants.
func.func @divide(%m: memref<?xindex>, %a: index, %b: index, %n: index) {
  %zero = index.constant 0
  %one = index.constant 1
  %two = arith.addi %one, %one : index
  scf.for %i = %zero to %n step %two {
    %sum = index.add %a, %b
    %same = index.add %b, %a
    %quotient = index.divu %sum, %same
    memref.store %quotient, %m[%i] : memref<?xindex>
  }
  return
}
