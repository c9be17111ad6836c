!tensor = !spirv.arm.tensor<2x3xi8>

spirv.module Logical Vulkan {
  spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!tensor, UniformConstant>
  spirv.ARM.GraphEntryPoint @net, @in
  spirv.ARM.Graph @net(%x: !tensor)
      -> (!tensor {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}, !spirv.arm.tensor<?xf32>)
      attributes {entry_point = true} {
    %0 = spirv.ARM.GraphConstant {graph_constant_id = 7 : i32} : !spirv.arm.tensor<?xf32>
    spirv.ARM.GraphOutputs %x, %0 : !tensor, !spirv.arm.tensor<?xf32>
  }
}
