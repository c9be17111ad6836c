func.func private @holds_itself(!spirv.struct<Node, (!spirv.array<2 x !spirv.struct<Node>>)>)

// -----

func.func private @foreign_member(!spirv.struct<(tensor<2xf32>)>)

// -----

func.func private @foreign_element(!spirv.array<2 x f80>)

// -----

func.func private @matrix_of_vectors(!spirv.coopmatrix<2x2xvector<2xf32>, Subgroup, MatrixA>)

// -----

func.func private @empty_matrix(!spirv.coopmatrix<0 x 2 x f32, Subgroup, MatrixA>)

// -----

spirv.func @foreign_argument(index) "None"

// -----

spirv.func @inlining() "Inline|DontInline"

// -----

spirv.func @unknown_op(%a: i32) "None" {
  %0 = "spirv.IAddd"(%a, %a) : (i32, i32) -> i32
  spirv.Return
}

// -----

spirv.func @foreign_value() "None" {
  %0 = spirv.Undef : vector<2x2xf32>
  spirv.Return
}

// -----

spirv.func @short_list() "None" {
  %0 = spirv.Constant [1 : i32] : !spirv.array<2 x i32>
  spirv.Return
}

// -----

spirv.func @signed_result(%a: f32) "None" {
  %0 = spirv.ConvertFToU %a : f32 to si32
  spirv.Return
}

// -----

spirv.func @bits_of_booleans(%a: i8) "None" {
  %0 = spirv.Bitcast %a : i8 to vector<8xi1>
  spirv.Return
}

// -----

spirv.func @cross_of_pairs(%v: vector<2xf32>) "None" {
  %0 = spirv.GL.Cross %v, %v : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @mixed_widths(%a: f32, %b: f16) "None" {
  %0 = spirv.GL.Fma(%a, %a, %b) : (f32, f32, f16) -> f32
  spirv.Return
}

// -----

spirv.func @initializer_type() "None" {
  %a = spirv.Constant 1 : i32
  %0 = "spirv.Variable"(%a) <{storage_class = #spirv.storage_class<Function>}> : (i32) -> !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.SpecConstant @k = 1 : i32
spirv.GlobalVariable @initializer_type initializer(@k) : !spirv.ptr<f32, Private>

// -----

spirv.func @read_only(%p: !spirv.ptr<f32, Input>, %a: f32) "None" {
  spirv.Store "Input" %p, %a : f32
  spirv.Return
}

// -----

spirv.func @load_available(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Load "Function" %p ["MakePointerAvailable"] : f32
  spirv.Return
}

// -----

spirv.func @store_visible(%p: !spirv.ptr<f32, Function>, %a: f32) "None" {
  spirv.Store "Function" %p, %a ["MakePointerVisible"] : f32
  spirv.Return
}

// -----

spirv.func @two_orders(%p: !spirv.ptr<i32, Workgroup>, %a: i32) "None" {
  %0 = spirv.AtomicExchange <Device> <Acquire|Release> %p, %a : !spirv.ptr<i32, Workgroup>
  spirv.Return
}

// -----

spirv.func @release_on_failure(%p: !spirv.ptr<i32, Workgroup>, %a: i32) "None" {
  %0 = spirv.AtomicCompareExchange <Device> <Release> <Release> %p, %a, %a : !spirv.ptr<i32, Workgroup>
  spirv.Return
}

// -----

spirv.func @stray_cluster_size(%a: i32) "None" {
  %n = spirv.Constant 4 : i32
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %a cluster_size(%n) : i32, i32 -> i32
  spirv.Return
}

// -----

spirv.func @reduced_type(%a: f32) "None" {
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %a : f32 -> f16
  spirv.Return
}

// -----

spirv.func @clustered_count(%v: vector<4xi32>) "None" {
  %0 = spirv.GroupNonUniformBallotBitCount <Subgroup> <ClusteredReduce> %v : vector<4xi32> -> i32
  spirv.Return
}

// -----

spirv.func @direction(%a: i32) "None" {
  %0 = spirv.GroupNonUniformQuadSwap <Subgroup> %a %a : i32, i32
  spirv.Return
}

// -----

!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, MultiSampled, NoSampler, Unknown>
spirv.func @no_sample(%image: !image, %i: i32) "None" {
  %0 = spirv.ImageRead %image, %i ["Sample"] : !image, i32 -> f32
  spirv.Return
}

// -----

spirv.func @case_twice(%k: i8) "None" {
  spirv.Switch %k : i8, [default: ^end, -1: ^end, 255: ^end]
^end:
  spirv.Return
}

// -----

spirv.func @empty_selection() "None" {
  %0 = spirv.mlir.selection -> i32 {}
  spirv.Return
}

// -----

spirv.func @merged_count() "None" {
  %0 = spirv.mlir.loop -> i32 {
    spirv.Branch ^head
^head:
    spirv.Branch ^last
^last:
    spirv.Branch ^head
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @flattening() "None" {
  "spirv.mlir.selection"() <{selection_control = #spirv.selection_control<Flatten|DontFlatten>}> ({}) : () -> ()
  spirv.Return
}

// -----

spirv.func @unrolling() "None" {
  "spirv.mlir.loop"() <{loop_control = #spirv.loop_control<Unroll|DontUnroll>}> ({}) : () -> ()
  spirv.Return
}

// -----

spirv.func @yielded_value() "None" {
  %a = spirv.Constant 1 : i32
  %0 = "spirv.SpecConstantOperation"() ({
    %1 = spirv.Not %a : i32
    spirv.mlir.yield %a : i32
  }) : () -> i32
  spirv.Return
}

// -----

spirv.module @mode_values Logical GLSL450 {
  spirv.func @f() "None" { spirv.Return }
  spirv.EntryPoint "Fragment" @f
  spirv.ExecutionMode @f "OriginUpperLeft", 1
}

// -----

spirv.module @mode_of_plain_function Logical GLSL450 {
  spirv.func @f() "None" { spirv.Return }
  spirv.ExecutionMode @f "ContractionOff"
}

// -----

spirv.module @entry_signature Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" { spirv.ReturnValue %a : i32 }
  spirv.EntryPoint "Vertex" @f
}

// -----

spirv.module @imported_body Logical GLSL450 {
  spirv.func @f() "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>
  } { spirv.Return }
}

// -----

spirv.ARM.GraphEntryPoint @no_graph, @no_variable
