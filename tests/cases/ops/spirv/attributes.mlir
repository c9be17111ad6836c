module attributes {
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, Int8], [SPV_KHR_8bit_storage]>, api=Vulkan, NVIDIA:DiscreteGPU:4318,
    #spirv.resource_limits<
      subgroup_size = 64, max_compute_workgroup_size = [256, 256, 64], min_subgroup_size = 8,
      cooperative_matrix_properties_khr = [#spirv.coop_matrix_props_khr<
        m_size = 8, n_size = 8, k_size = 32, a_type = i8, b_type = i8, c_type = i32, result_type = i32,
        acc_sat = true, scope = <Subgroup>>],
      cooperative_matrix_properties_nv = [#spirv.coop_matrix_props_nv<
        m_size = 8, n_size = 8, k_size = 8, a_type = f16, b_type = f16, c_type = f16, result_type = f16,
        scope = <Subgroup>>]>>
} {
  func.func private @kernel(
    f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>},
    memref<4xf32, #spirv.storage_class<StorageBuffer>> {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 3)>}
  ) attributes {
    spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 32, workgroup_size = [8, 8, 1], target_width = 16>,
    loads = #spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Streaming>,
    stores = #spirv.cache_control_store_intel<store_cache_control = WriteBack, cache_level = 0>,
    rounding = #spirv.fp_rounding_mode<RTZ>
  }
}
