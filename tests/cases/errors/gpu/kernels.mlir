// A function stands in a module of its own
gpu.func @f() { gpu.return }

// -----

// Its arguments have names
gpu.module @kernels {
  gpu.func @f(f32) { gpu.return }
}

// -----

// It has a name
gpu.module @kernels {
  "gpu.func"() ({ gpu.return }) {function_type = () -> ()} : () -> ()
}

// -----

// It has a body
gpu.module @kernels {
  "gpu.func"() ({}) {function_type = () -> (), sym_name = "f"} : () -> ()
}

// -----

// That takes the buffers
gpu.module @kernels {
  "gpu.func"() ({ gpu.return }) {function_type = () -> (), sym_name = "f", workgroup_attributions = 1} : () -> ()
}

// -----

// Their number is not negative
gpu.module @kernels {
  "gpu.func"() ({ gpu.return }) {function_type = () -> (), sym_name = "f", workgroup_attributions = -1} : () -> ()
}

// -----

// The body takes the arguments
gpu.module @kernels {
  "gpu.func"() ({ ^bb0(%x: i32): gpu.return }) {function_type = (f32) -> (), sym_name = "f"} : () -> ()
}

// -----

// A kernel has no results
gpu.module @kernels {
  gpu.func @f(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

// A buffer is a memref
gpu.module @kernels {
  gpu.func @f() workgroup(%x: f32) { gpu.return }
}

// -----

// It lies in its own space
gpu.module @kernels {
  gpu.func @f() private(%x: memref<f32, #gpu.address_space<global>>) { gpu.return }
}

// -----

// Too few results
gpu.module @kernels {
  gpu.func @f() -> f32 { gpu.return }
}

// -----

// Another result
gpu.module @kernels {
  gpu.func @f(%x: i32) -> f32 { gpu.return %x : i32 }
}

// -----

// Known sizes are three
gpu.module @kernels {
  gpu.func @f() attributes {known_grid_size = array<i32: 1>} { gpu.return }
}

// -----

// They are so on any function
func.func private @f() attributes {gpu.known_grid_size = array<i32: 1>}

// -----

// They are an array
func.func private @f() attributes {gpu.known_block_size = 1}

// -----

// A module has targets, if it lists any
gpu.module @kernels [] {}

// -----

// Its handler is one
gpu.module @kernels <1> {}

// -----

// A binary has objects
gpu.binary @kernels []

// -----

// An object has a target
module attributes {my.note = #gpu.object<1, "">} {}

// -----

// Its properties are a dictionary
module attributes {my.note = #gpu.object<#nvvm.target, properties = 1, "">} {}

// -----

// An index is not negative
module attributes {my.note = #gpu.select_object<-1>} {}

// -----

// A kernel has a name
module attributes {my.note = #gpu.kernel_metadata<"", () -> ()>} {}

// -----

// It has a dictionary for each argument
module attributes {my.note = #gpu.kernel_metadata<"f", (f32) -> (), arg_attrs = [1]>} {}

// -----

// Names differ
module attributes {my.note = #gpu.kernel_table<[<"f", () -> ()>, <"f", () -> ()>]>} {}

// -----

// Each field is given once
module attributes {my.note = #gpu.loop_dim_map<processor = block_x, map = (i) -> (i), map = (i) -> (i)>} {}
