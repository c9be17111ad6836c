spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel, PhysicalStorageBufferAddresses, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]> {
  spirv.SpecConstant @one = 1.0 : f32
  spirv.GlobalVariable @addressed : !spirv.ptr<f32, PhysicalStorageBuffer>
  spirv.GlobalVariable @address {aliased_pointer} : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Private>
  spirv.GlobalVariable @truth : !spirv.ptr<i1, Input>
  spirv.GlobalVariable @matrix : !spirv.ptr<!spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>, Workgroup>
  spirv.GlobalVariable @input initializer(@one) : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @imported initializer(@one) {linkage_attributes = #spirv.linkage_attributes<linkage_name = "x", linkage_type = <Import>>} : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @endless {null_initializer} : !spirv.ptr<!spirv.rtarray<f32>, Private>
}

// -----
spirv.module PhysicalStorageBuffer64 Vulkan requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel, PhysicalStorageBufferAddresses, RayTracingKHR, CooperativeMatrixKHR], [SPV_KHR_ray_tracing, SPV_KHR_cooperative_matrix]> {
  spirv.func @transfers(%all: !spirv.ptr<!spirv.rtarray<f32>, StorageBuffer>, %own: !spirv.ptr<f32, Private>, %record: !spirv.ptr<f32, ShaderRecordBufferKHR>,
                        %address: !spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}, %truths: !spirv.ptr<i1, Workgroup>, %i: i32) "None" {
    %0 = spirv.Load "StorageBuffer" %all : !spirv.rtarray<f32>
    %1 = spirv.Load "PhysicalStorageBuffer" %address : f32
    %2 = spirv.Load "Private" %own ["NonPrivatePointer"] : f32
    spirv.Store "ShaderRecordBufferKHR" %record, %2 : f32
    %3 = spirv.KHR.CooperativeMatrixLoad %own, %i, <RowMajor> : !spirv.ptr<f32, Private>, i32 -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
    %4 = spirv.KHR.CooperativeMatrixLoad %truths, %i, <RowMajor> : !spirv.ptr<i1, Workgroup>, i32 -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
    %5 = spirv.PtrAccessChain %address[%i] : !spirv.ptr<f32, PhysicalStorageBuffer>, i32 -> !spirv.ptr<f32, PhysicalStorageBuffer>
    spirv.Return
  }
  spirv.func @atomics(%own: !spirv.ptr<i32, Function>, %shared: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIIncrement <Workgroup> <None> %own : !spirv.ptr<i32, Function>
    %1 = spirv.AtomicCompareExchange <Workgroup> <Volatile> <None> %shared, %i, %i : !spirv.ptr<i32, Workgroup>
    spirv.MemoryBarrier <Workgroup>, <SequentiallyConsistent|WorkgroupMemory>
    spirv.MemoryBarrier <Workgroup>, <Acquire|WorkgroupMemory|Volatile>
    spirv.MemoryBarrier <Workgroup>, <Acquire|WorkgroupMemory|MakeAvailable>
    spirv.Return
  }
}

// -----
// Logical pointers.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, VariablePointers], []> {
  spirv.GlobalVariable @holder : !spirv.ptr<!spirv.ptr<f32, Workgroup>, Workgroup>
  spirv.func @same(%p: !spirv.ptr<f32, Function>) -> !spirv.ptr<f32, Function> "None" {
    spirv.ReturnValue %p : !spirv.ptr<f32, Function>
  }
  spirv.func @read(%p: !spirv.ptr<f32, Input>) "None" {
    spirv.Return
  }
  spirv.func @f(%c: i1, %i: i32, %pair: !spirv.ptr<vector<2xf32>, Function>, %input: !spirv.ptr<f32, Input>) "None" {
    %part = spirv.AccessChain %pair[%i] : !spirv.ptr<vector<2xf32>, Function>, i32 -> !spirv.ptr<f32, Function>
    %0 = spirv.FunctionCall @same(%part) : (!spirv.ptr<f32, Function>) -> !spirv.ptr<f32, Function>
    spirv.FunctionCall @read(%input) : (!spirv.ptr<f32, Input>) -> ()
    %1 = spirv.Select %c, %part, %part : i1, !spirv.ptr<f32, Function>
    %2 = spirv.PtrAccessChain %part[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
    %3 = spirv.Bitcast %part : !spirv.ptr<f32, Function> to !spirv.ptr<i32, Function>
    %4 = spirv.Variable : !spirv.ptr<!spirv.ptr<f32, Function>, Function>
    %5 = spirv.Load "Function" %4 : !spirv.ptr<f32, Function>
    %nowhere = spirv.Undef : !spirv.ptr<f32, Function>
    %6 = spirv.Load "Function" %nowhere : f32
    spirv.Branch ^next(%part : !spirv.ptr<f32, Function>)
  ^next(%passed: !spirv.ptr<f32, Function>):
    spirv.Return
  }
}

// -----
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, PhysicalStorageBufferAddresses], []> {
  spirv.GlobalVariable @address : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Private>
  spirv.func @f(%addresses: !spirv.array<2 x !spirv.ptr<f32, PhysicalStorageBuffer>>) "None" {
    spirv.Return
  }
}
