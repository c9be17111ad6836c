func.func @f() {
  %0 = memref.alloc() {bufferization.writable = true} : memref<2xf32>
  return
}

// -----
func.func @f() {
  %0 = tensor.empty() {bufferization.manual_deallocation} : tensor<2xf32>
  return
}

// -----
func.func @f(%t: tensor<2xf32> {bufferization.writable = 1}) {
  return
}

// -----
func.func private @f(tensor<2xf32> {bufferization.writable = true})

// -----
func.func private @f(tensor<2xf32> {bufferization.access = 1})

// -----
func.func private @f(tensor<2xf32> {bufferization.access = "append"})

// -----
func.func private @f(tensor<2xf32> {bufferization.buffer_layout = 1})

// -----
func.func private @f(tensor<2xf32> {bufferization.colour})
