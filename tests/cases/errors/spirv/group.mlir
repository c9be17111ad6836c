spirv.func @scope(%a: i32) "None" {
  %0 = spirv.GroupIAdd <Device> <Reduce> %a : i32
  spirv.Return
}

// -----

spirv.func @subgroup_only(%p: i1) "None" {
  %0 = spirv.GroupNonUniformAll <Workgroup> %p : i1
  spirv.Return
}

// -----

spirv.func @local_id(%a: i32, %id: vector<4xi32>) "None" {
  %0 = spirv.GroupBroadcast <Workgroup> %a, %id : i32, vector<4xi32>
  spirv.Return
}

// -----

spirv.func @no_cluster_size(%a: i32) "None" {
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %a : i32 -> i32
  spirv.Return
}

// -----

spirv.func @varying_cluster_size(%a: i32) "None" {
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %a cluster_size(%a) : i32, i32 -> i32
  spirv.Return
}

// -----

spirv.func @odd_cluster_size(%a: i32) "None" {
  %n = spirv.Constant 6 : i32
  %0 = spirv.GroupNonUniformRotateKHR <Subgroup> %a, %a, cluster_size(%n) : i32, i32, i32 -> i32
  spirv.Return
}

// -----

spirv.func @varying_id(%a: i32) "None" {
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %a, %a : i32, i32
  spirv.Return
}

// -----

spirv.func @signed_id(%a: si32) "None" {
  %0 = spirv.GroupNonUniformShuffle <Subgroup> %a, %a : si32, si32
  spirv.Return
}

// -----

spirv.func @payload(%n: i32, %p: !spirv.ptr<i32, Private>) "None" {
  spirv.EXT.EmitMeshTasks %n, %n, %n, %p : i32, i32, i32, !spirv.ptr<i32, Private>
}
