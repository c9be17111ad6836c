func.func @listen(%microphone: !signal.device<2 channels>) -> tensor<2x480xf32> {
  %sound = signal.record %microphone for 480 {gain = #signal.gain<-6 dB>}
      : !signal.device<2 channels> -> tensor<2x480xf32>
  %same = signal.map %sound : tensor<2x480xf32> as %sample {
    "signal.yield"(%sample) : (f32) -> ()
  }
  %inverted = signal.map %same : tensor<2x480xf32> as %sample {
    %negated = arith.negf %sample : f32
    "signal.yield"(%negated) : (f32) -> ()
  }
  return %inverted : tensor<2x480xf32>
}
