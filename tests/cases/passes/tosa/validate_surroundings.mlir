// PIPELINE: tosa-attach-target{profiles=pro_fp extensions=variable}, tosa-validate

func.func @double(%x: tensor<2xf64>) -> tensor<2xf64> {
  return %x : tensor<2xf64>
}

// -----

func.func @other_extension(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  return %x : tensor<2xbf16>
}

// -----

func.func @double_constant() {
  %x = arith.constant dense<1.0> : tensor<2xf64>
  return
}

// -----

func.func @deep_constant() {
  %x = arith.constant dense<1.0> : tensor<1x1x1x1x1x1x1xf32>
  return
}

// -----

func.func @deep_result() -> tensor<1x1x1x1x1x1x1xf32> {
  %r = tosa.custom {operator_name = "op", domain_name = "lab", implementation_attrs = ""} : () -> tensor<1x1x1x1x1x1x1xf32>
  return %r : tensor<1x1x1x1x1x1x1xf32>
}

// -----

func.func @dynamic_cast(%x: tensor<2xf32>) {
  %a = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %b = tensor.cast %a : tensor<?xf32> to tensor<2xf32>
  return
}

// -----

func.func @contradiction(%x: tensor<2xf32>) {
  %a = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %b = tensor.cast %a : tensor<?xf32> to tensor<3xf32>
  return
}

// -----

module {
  module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = []>} {
    func.func @dynamic_cast(%x: tensor<2xf32>) {
      %a = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
      %b = tensor.cast %a : tensor<?xf32> to tensor<2xf32>
      return
    }
  }
}

// -----

func.func private @outside()
func.func @main() {
  call @outside() : () -> ()
  return
}

// -----

func.func @indirect(%f: () -> ()) {
  call_indirect %f() : () -> ()
  return
}

// -----

func.func @itself() {
  call @itself() : () -> ()
  return
}

// -----

func.func @even() {
  call @odd() : () -> ()
  return
}
func.func @odd() {
  call @even() : () -> ()
  return
}

// -----

func.func @main() {
  call @left() : () -> ()
  call @leaf() : () -> ()
  return
}
func.func @left() {
  call @leaf() : () -> ()
  return
}
func.func @leaf() {
  return
}
func.func private @unused(tensor<2xf64>)

// -----

module {
  module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = []>} {
    func.func @main(%x: tensor<2xf32>) {
      %r = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
      return
    }
  }
}

// -----

module {
  module attributes {tosa.target_env = 1} {
    func.func @main(%x: tensor<2xf32>) {
      %r = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
      return
    }
  }
}

// -----

tosa.variable @empty : tensor<2xf32>
func.func @main() {
  %r = tosa.variable_read @empty : tensor<2xf32>
  return
}

// -----

tosa.variable @filled = dense<0.0> : tensor<2xf32>
func.func @main() {
  %r = tosa.variable_read @filled : tensor<2xf32>
  return
}
