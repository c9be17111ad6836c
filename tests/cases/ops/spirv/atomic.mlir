spirv.func @atomics(%p: !spirv.ptr<i32, Workgroup>, %v: i32, %q: !spirv.ptr<f32, StorageBuffer>, %f: f32) "None" {
  %0 = spirv.AtomicIAdd <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %1 = spirv.AtomicISub <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %2 = spirv.AtomicAnd <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %3 = spirv.AtomicOr <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %4 = spirv.AtomicXor <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %5 = spirv.AtomicSMax <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %6 = spirv.AtomicSMin <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %7 = spirv.AtomicUMax <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %8 = spirv.AtomicUMin <Workgroup> <None> %p, %v : !spirv.ptr<i32, Workgroup>
  %9 = spirv.AtomicIIncrement <Device> <Acquire|WorkgroupMemory> %p : !spirv.ptr<i32, Workgroup>
  %10 = spirv.AtomicIDecrement <Device> <Acquire|WorkgroupMemory> %p : !spirv.ptr<i32, Workgroup>
  %11 = spirv.EXT.AtomicFAdd <Device> <Release> %q, %f : !spirv.ptr<f32, StorageBuffer>
  %12 = spirv.AtomicExchange <Device> <Release> %q, %f : !spirv.ptr<f32, StorageBuffer>
  %13 = spirv.AtomicCompareExchange <Workgroup> <AcquireRelease> <Acquire> %p, %v, %v : !spirv.ptr<i32, Workgroup>
  %14 = spirv.AtomicCompareExchangeWeak <Workgroup> <AcquireRelease> <Acquire> %p, %v, %v : !spirv.ptr<i32, Workgroup>
  spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|UniformMemory>
  spirv.MemoryBarrier #spirv.scope<Device>, <Release|ImageMemory> {note}
  spirv.INTEL.ControlBarrierArrive <Workgroup> <Workgroup> <Release>
  spirv.INTEL.ControlBarrierWait <Workgroup> <Workgroup> <Acquire>
  spirv.Return
}
