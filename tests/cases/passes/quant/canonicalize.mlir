// PIPELINE: canonicalize

!q = !quant.uniform<i8:f32, 0.5>

// Quantizing rounds, so the first pair stays
func.func @pairs(%x: f32, %y: !q) -> (f32, !q, !q) {
  %rounded = quant.qcast %x : f32 to !q
  %0 = quant.dcast %rounded : !q to f32
  %real = quant.dcast %y : !q to f32
  %1 = quant.qcast %real : f32 to !q
  %stored = quant.scast %y : !q to i8
  %2 = quant.scast %stored : i8 to !q
  return %0, %1, %2 : f32, !q, !q
}
