func.func @memory(%n: index, %host: memref<?xf32>, %any: memref<*xf32>, %x: f32, %device: i32) {
  gpu.set_default_device %device
  gpu.host_register %any : memref<*xf32>
  %0 = gpu.alloc () : memref<4xf32, 1>
  %1 = gpu.alloc host_shared (%n)[%n] {my.note} : memref<?xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %start = gpu.wait async
  %2, %allocated = gpu.alloc async [%start] (%n) : memref<?xf32>
  %3, %shared = gpu.alloc async host_shared () : memref<4xf32>
  %set = gpu.memset async [%allocated] %2, %x : memref<?xf32>, f32
  %copied = gpu.memcpy async [%set, %start] %host, %2 : memref<?xf32>, memref<?xf32> {my.note}
  %freed = gpu.dealloc async [%copied] %2 : memref<?xf32>
  gpu.memset %0, %x : memref<4xf32, 1>, f32
  gpu.memcpy [%freed] %host, %0 : memref<?xf32>, memref<4xf32, 1>
  gpu.dealloc %0 : memref<4xf32, 1>
  %joined = gpu.wait async [%freed, %shared]
  gpu.wait [%joined]
  gpu.wait
  gpu.host_unregister %any : memref<*xf32>
  return
}
