// PIPELINE: tosa-specialize{func=decode arg0=5}

func.func @encode(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
func.func @decode(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @encode(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @encode() { return }

// -----

func.func @decode(%x: tensor<?xf32>) {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  return
}

// -----

func.func @decode(%x: tensor<?xf32>) {
  return
}
func.func @caller(%x: tensor<3xf32>) {
  %0 = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  call @decode(%0) : (tensor<?xf32>) -> ()
  return
}
