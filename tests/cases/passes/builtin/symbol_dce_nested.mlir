// PIPELINE: builtin.module(any(symbol-dce))

// Ops outside the table that the pass runs on may refer to its nested symbols.
module {
  module @library {
    func.func nested @kept()
    func.func private @unused()
  }
}
// -----
func.func @not_a_table() {
  return
}
