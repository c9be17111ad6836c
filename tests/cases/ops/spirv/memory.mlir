!buffer = !spirv.ptr<!spirv.struct<(i32 [0], !spirv.rtarray<f32, stride=4> [4])>, StorageBuffer>

spirv.func @variables() "None" {
  %half = spirv.Constant 0.5 : f32
  %0 = spirv.Variable : !spirv.ptr<f32, Function>
  %1 = spirv.Variable init(%half) {relaxed_precision} : !spirv.ptr<f32, Function>
  %2 = spirv.Variable {restrict_pointer} : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  spirv.Return
}

spirv.func @accesses(%p: !spirv.ptr<f32, Function>, %q: !spirv.ptr<f32, Private>) "None" {
  %0 = spirv.Load "Function" %p : f32
  %1 = spirv.Load "Private" %q ["Volatile|Aligned", 8] {note} : f32
  spirv.Store "Function" %p, %0 : f32
  spirv.Store "Private" %q, %1 ["Nontemporal"] : f32
  spirv.CopyMemory "Function" %p, "Private" %q : f32
  spirv.CopyMemory "Function" %p, "Private" %q ["Volatile"], ["Aligned", 4] : f32
  spirv.Return
}

spirv.func @chains(%b: !buffer, %i: i64) "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %b[%one, %i] : !buffer, i32, i64 -> !spirv.ptr<f32, StorageBuffer>
  %1 = spirv.PtrAccessChain %0[%i] : !spirv.ptr<f32, StorageBuffer>, i64 -> !spirv.ptr<f32, StorageBuffer>
  %2 = spirv.InBoundsPtrAccessChain %b[%i %one, %i] : !buffer, i64, i32, i64 -> !spirv.ptr<f32, StorageBuffer>
  %3 = spirv.INTEL.SubgroupBlockRead %0 : !spirv.ptr<f32, StorageBuffer> -> vector<4xf32>
  spirv.Return
}
