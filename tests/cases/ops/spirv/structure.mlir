spirv.module Logical GLSL450 {}

spirv.module @shader PhysicalStorageBuffer64 Vulkan
    requires #spirv.vce<v1.5, [Shader, Linkage], [SPV_KHR_vulkan_memory_model]> attributes {note} {
  spirv.SpecConstant @width spec_id(3) = 8 : i32
  spirv.SpecConstant @fast = true
  spirv.SpecConstantComposite @size (@width, @width) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @widths (@width) : !spirv.array<5 x i32>

  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 2) {non_writable} : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  spirv.GlobalVariable @"per thread" initializer(@size) : !spirv.ptr<vector<2xi32>, Private>
  spirv.GlobalVariable @colour {location = 1 : i32} : !spirv.ptr<vector<4xf32>, Output>

  spirv.func @imported(!spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Restrict>}) "None"
    attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "outside", linkage_type = <Import>>}

  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %1 = spirv.mlir.addressof @"per thread" : !spirv.ptr<vector<2xi32>, Private>
    %2 = spirv.mlir.referenceof @width : i32
    %3 = spirv.mlir.referenceof @size : vector<2xi32>
    %4 = spirv.SpecConstantOperation wraps "spirv.IMul"(%2, %2) : (i32, i32) -> i32
    %5 = spirv.SpecConstantOperation wraps "spirv.CompositeExtract"(%3) <{indices = [1 : i32]}> : (vector<2xi32>) -> i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id, @data
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  spirv.ExecutionMode @main "ContractionOff"
}

spirv.func @constants() "None" {
  %0 = spirv.Constant true
  %1 = spirv.Constant -7 : si8
  %2 = spirv.Constant 200 : ui8
  %3 = spirv.Constant -1 : i64
  %4 = spirv.Constant 1.5 : bf16
  %5 = spirv.Constant dense<[1.0, 2.0]> : vector<2xf16>
  %6 = spirv.Constant [dense<true> : vector<2xi1>] : !spirv.array<1 x vector<2xi1>>
  %7 = spirv.Constant dense<3> : tensor<2x3xi32> : !spirv.array<2 x !spirv.array<3 x i32>>
  %8 = spirv.Constant dense<0.0> : !spirv.coopmatrix<4x4xf32, Subgroup, MatrixAcc>
  %9 = spirv.Constant dense<[1, 2]> : !spirv.arm.tensor<2xi8>
  %10 = spirv.EXT.ConstantCompositeReplicate [4 : i32] : !spirv.array<2 x vector<3xi32>>
  %11 = spirv.EXT.ConstantCompositeReplicate [[1.0 : f32, 2.0 : f32]] : !spirv.array<3 x !spirv.array<2 x f32>>
  %12 = spirv.Undef : !spirv.struct<(f32, i1)>
  spirv.Return
}
