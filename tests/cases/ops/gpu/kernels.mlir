module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%data: memref<?xf32> {my.hint}, %factor: f32)
        workgroup(%shared: memref<32xf32, #gpu.address_space<workgroup>> {my.alignment = 16}, %flags: memref<1xi1, 3>)
        private(%own: memref<1xf32, #gpu.address_space<private>>)
        kernel attributes {known_block_size = array<i32: 32, 1, 1>, my.note} {
      %dynamic = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.return
    }
    gpu.func @empty() kernel {
      gpu.return
    }
    gpu.func @helper(%x: f32) -> (f32 {my.hint}) private(%own: memref<1xf32> {my.hint}) attributes {sym_visibility = "private"} {
      gpu.return %x : f32
    }
    func.func @plain() attributes {gpu.kernel, gpu.known_grid_size = array<i32: 1, 2, 3>} {
      return
    }
  }
  gpu.module @chosen <#gpu.select_object<0>> [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] attributes {my.note} {
  }
  gpu.binary @compiled [#gpu.object<#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>, "\03\02#\07">]
  gpu.binary @described <#gpu.select_object<0>> {my.note} [
    #gpu.object<#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>,
      properties = {O = 2 : i32},
      kernels = <[#gpu.kernel_metadata<"b", (f32) -> (), metadata = {registers = 8}, arg_attrs = [{my.hint}]>, #gpu.kernel_metadata<"a", () -> ()>]>,
      assembly = "text">,
    #gpu.object<#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>, kernels = #gpu.kernel_table<>, fatbin = "">
  ]

  func.func @launch_by_name(%n: index, %m: i64, %bytes: i32, %data: memref<?xf32>, %factor: f32, %stream: i64) {
    gpu.launch_func @kernels::@empty blocks in (%n, %n, %n) threads in (%n, %n, %n)
    %first = gpu.launch_func async @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n)
        dynamic_shared_memory_size %bytes args(%data : memref<?xf32>, %factor : f32) {my.note}
    %second = gpu.launch_func async [%first] @kernels::@plain clusters in (%m, %m, %m) blocks in (%m, %m, %m) threads in (%m, %m, %m) : i64
    gpu.launch_func <%stream : i64> @compiled::@any blocks in (%n, %n, %n) threads in (%n, %n, %n) args()
    return
  }

  func.func @launch_in_place(%n: index, %bytes: i32) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      gpu.printf "%d of %d\n", %tx, %sx : index, index
      gpu.terminator
    }
    %start = gpu.wait async
    %done = gpu.launch async [%start] clusters(%cx, %cy, %cz) in (%lx = %n, %ly = %n, %lz = %n)
        blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
        dynamic_shared_memory_size %bytes module(@outlined) function(@body)
        workgroup(%shared: memref<4xf32, 3>) private(%own: memref<1xf32, 5>, %more: memref<2xf32, 5>) {
      gpu.printf "%d %d %d %d %d %d", %cx, %lx, %bx, %gx, %tx, %sx : index, index, index, index, index, index
      gpu.terminator
    } {my.note}
    return
  }
}
