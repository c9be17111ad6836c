spirv.func @variable_class() "None" {
  %0 = spirv.Variable : !spirv.ptr<f32, Private>
  spirv.Return
}

// -----

spirv.func @variable_classes_differ() "None" {
  %0 = "spirv.Variable"() <{storage_class = #spirv.storage_class<Function>}> : () -> !spirv.ptr<f32, Private>
  spirv.Return
}

// -----

spirv.func @variable_type() "None" {
  %0 = spirv.Variable : f32
  spirv.Return
}

// -----

spirv.func @variable_initializer(%a: f32) "None" {
  %0 = spirv.Variable init(%a) : !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @variable_binding() "None" {
  %0 = spirv.Variable bind(0, 1) : !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @no_aliasing() "None" {
  %0 = spirv.Variable : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  spirv.Return
}

// -----

spirv.func @both_aliasings() "None" {
  %0 = spirv.Variable {aliased_pointer, restrict_pointer} : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  spirv.Return
}

// -----

spirv.func @loaded_type(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = "spirv.Load"(%p) : (!spirv.ptr<f32, Function>) -> i32
  spirv.Return
}

// -----

spirv.func @alignment_alone(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Load "Function" %p {alignment = 4 : i32} : f32
  spirv.Return
}

// -----

spirv.func @alignment_unasked(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Load "Function" %p ["Volatile"] {alignment = 4 : i32} : f32
  spirv.Return
}

// -----

spirv.func @alignment_missing(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Load "Function" %p {memory_access = #spirv.memory_access<Aligned>} : f32
  spirv.Return
}

// -----

spirv.func @alignment_form(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Load "Function" %p ["Aligned"] : f32
  spirv.Return
}

// -----

spirv.func @alignment_odd(%p: !spirv.ptr<f32, Function>, %a: f32) "None" {
  spirv.Store "Function" %p, %a ["Aligned", 3] : f32
  spirv.Return
}

// -----

spirv.func @copied_types(%p: !spirv.ptr<f32, Function>, %q: !spirv.ptr<i32, Workgroup>) "None" {
  "spirv.CopyMemory"(%p, %q) : (!spirv.ptr<f32, Function>, !spirv.ptr<i32, Workgroup>) -> ()
  spirv.Return
}

// -----

spirv.func @source_alignment(%p: !spirv.ptr<f32, Function>) "None" {
  spirv.CopyMemory "Function" %p, "Function" %p : f32 {source_alignment = 4 : i32}
  spirv.Return
}

// -----

spirv.func @block_elements(%p: !spirv.ptr<i32, Workgroup>) "None" {
  %0 = spirv.INTEL.SubgroupBlockRead %p : !spirv.ptr<i32, Workgroup> -> vector<2xi16>
  spirv.Return
}

// -----

spirv.func @chain_into_scalar(%p: !spirv.ptr<f32, Function>, %i: i32) "None" {
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @member_by_argument(%p: !spirv.ptr<!spirv.struct<(f32)>, Function>, %i: i32) "None" {
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @member_by_op(%p: !spirv.ptr<!spirv.struct<(f32)>, Function>) "None" {
  %i = spirv.Undef : i32
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @member_range(%p: !spirv.ptr<!spirv.struct<(f32)>, Function>) "None" {
  %i = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @chain_result(%p: !spirv.ptr<f32, Function>, %i: i32) "None" {
  %0 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Private>
  spirv.Return
}

// -----

spirv.func @atomic_value(%p: !spirv.ptr<i32, Workgroup>, %v: i8) "None" {
  %0 = "spirv.AtomicOr"(%p, %v)
    <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}>
    : (!spirv.ptr<i32, Workgroup>, i8) -> i32
  spirv.Return
}

// -----

spirv.func @atomic_result(%p: !spirv.ptr<i32, Workgroup>) "None" {
  %0 = "spirv.AtomicIIncrement"(%p)
    <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}>
    : (!spirv.ptr<i32, Workgroup>) -> i8
  spirv.Return
}

// -----

spirv.func @two_orders() "None" {
  spirv.MemoryBarrier <Device>, <Acquire|Release>
  spirv.Return
}

// -----

spirv.GlobalVariable @typed_twice {type = f32} : !spirv.ptr<f32, Input>

// -----

func.func @classed_twice() {
  %0 = spirv.Variable {storage_class = #spirv.storage_class<Input>} : !spirv.ptr<f32, Function>
  return
}
