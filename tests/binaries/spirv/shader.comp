// glslang.spv:   glslangValidator -V --target-env vulkan1.0 shader.comp (glslang 12)
// optimized.spv: spirv-opt -O glslang.spv (SPIRV-Tools 2023.1)
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int STEP = 2;
layout(std430, binding = 0) buffer Data { int items[]; };

struct Range { int low; int high; };
const Range RANGE = Range(1, 9);

bool inside(Range range, int x) { return x >= range.low && x <= range.high; }

void main() {
  uint at = gl_LocalInvocationIndex;
  int sum = 0;
  do {
    if (sum > RANGE.high) break;
    switch (items[at]) {
      case 0: continue;
      case 1: return;
      default: sum += STEP * 2;
    }
  } while (++at < gl_WorkGroupSize.x && inside(RANGE, sum));
  items[0] = bitCount(at) + sum;
}
