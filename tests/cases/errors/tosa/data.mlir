func.func @constant_shape() {
  %0 = "tosa.const"() {values = dense<1> : tensor<2xi8>} : () -> tensor<3xi8>
  return
}

// -----

func.func @constant_vector() {
  %0 = "tosa.const"() {values = dense<1> : vector<2xi8>} : () -> tensor<2xi8>
  return
}

// -----

func.func @constant_element() {
  %0 = "tosa.const"() {values = dense<1> : tensor<2xi16>} : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @undeclared() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  return
}

// -----

tosa.variable @state : tensor<2xf32>
func.func @read_element() {
  %0 = tosa.variable_read @state : tensor<2xf16>
  return
}

// -----

tosa.variable @state : tensor<2xf32>
func.func @write_shape(%a: tensor<3xf32>) {
  tosa.variable_write @state, %a : tensor<3xf32>
  return
}

// -----

"tosa.variable"() <{sym_name = "state", type = none, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
func.func @no_element_type() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  return
}

// -----

"tosa.variable"() <{sym_name = "state", type = f32, var_shape = dense<-2> : tensor<1xindex>}> : () -> ()
func.func @negative_size() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  return
}
