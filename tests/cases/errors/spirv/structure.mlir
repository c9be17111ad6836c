"spirv.module"() <{addressing_model = #spirv.addressing_model<Logical>, memory_model = #spirv.memory_model<Simple>}>
  ({}) : () -> ()

// -----

spirv.module @foreign_op Logical GLSL450 {
  func.func private @f()
}

// -----

spirv.module @foreign_op_in_function Logical GLSL450 {
  spirv.func @f() "None" {
    %0 = arith.constant 1 : i32
    spirv.Return
  }
}

// -----

spirv.module @no_body Logical GLSL450 {
  spirv.func @f() "None"
}

// -----

spirv.module @no_function Logical GLSL450 {
  spirv.EntryPoint "Vertex" @f
}

// -----

spirv.module @no_variable Logical GLSL450 {
  spirv.func @f() "None" { spirv.Return }
  spirv.EntryPoint "Vertex" @f, @f
}

// -----

spirv.module @nested_reference Logical GLSL450 {
  spirv.func @f() "None" { spirv.Return }
  "spirv.EntryPoint"() <{execution_model = #spirv.execution_model<Vertex>, fn = @f, interface = [@a::@b]}> : () -> ()
}

// -----

spirv.module @entry_point_twice Logical GLSL450 {
  spirv.func @f() "None" { spirv.Return }
  spirv.EntryPoint "Vertex" @f
  spirv.EntryPoint "Vertex" @f
}

// -----

spirv.func @not_in_module() "None" {
  spirv.EntryPoint "Vertex" @not_in_module
  spirv.Return
}

// -----

spirv.func @two_results() -> (i32, i32) "None"

// -----

spirv.func @buffer_pointer(!spirv.ptr<f32, PhysicalStorageBuffer>) "None"

// -----

spirv.func @pointer_to_buffer_pointer(!spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>) "None"

// -----

"spirv.GlobalVariable"() <{sym_name = "no_pointer", type = f32}> : () -> ()

// -----

spirv.GlobalVariable @local : !spirv.ptr<f32, Function>

// -----

spirv.GlobalVariable @no_initializer initializer(@k) : !spirv.ptr<f32, Private>

// -----

spirv.module @address_of_constant Logical GLSL450 {
  spirv.SpecConstant @k = 1 : i32
  spirv.func @f() "None" {
    %0 = spirv.mlir.addressof @k : !spirv.ptr<f32, Function>
    spirv.Return
  }
}

// -----

spirv.module @address_type Logical GLSL450 {
  spirv.GlobalVariable @v : !spirv.ptr<f32, Input>
  spirv.func @f() "None" {
    %0 = spirv.mlir.addressof @v : !spirv.ptr<f32, Function>
    spirv.Return
  }
}

// -----

spirv.ARM.Graph @no_result()

// -----

spirv.ARM.Graph @scalar_input(i8) -> !spirv.arm.tensor<2xi8>

// -----

spirv.ARM.Graph @scalar_output() -> i8

// -----

spirv.ARM.Graph @output_count(%x: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
  spirv.ARM.GraphOutputs %x, %x : !spirv.arm.tensor<2xi8>, !spirv.arm.tensor<2xi8>
}

// -----

spirv.ARM.Graph @output_type(%x: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<3xi8> {
  spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<2xi8>
}

// -----

spirv.func @not_in_graph() "None" {
  %0 = spirv.ARM.GraphConstant {graph_constant_id = 0 : i32} : !spirv.arm.tensor<2xi8>
  spirv.Return
}

// -----

module attributes {spirv.colour} {}

// -----

module attributes {spirv.target_env = 1} {}

// -----

module attributes {spirv.entry_point_abi = 1} {}

// -----

func.func private @argument(f32 {spirv.colour})

// -----

func.func private @decoration(f32 {spirv.decoration = 1})

// -----

func.func private @abi(f32 {spirv.interface_var_abi = 1})

// -----

func.func private @abi_class(memref<f32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>})

// -----

func.func private @result() -> (f32 {spirv.decoration = #spirv.decoration<Flat>})
