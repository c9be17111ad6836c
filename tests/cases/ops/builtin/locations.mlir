#caller = loc("main.py":10:4)
module @files attributes {
  l.unknown = loc(unknown),
  l.points = [loc("a.py":3:7), loc("a.py":4), loc("":1:1), loc("C:\\models\\é.py":4294967295:0)],
  l.ranges = [loc("a.py":3:7 to :9), loc("a.py":3:7 to 5:1), loc("a.py":3:0 to :9)]
} {}

module @composites attributes {
  l.names = [loc("conv"), loc("conv"(#caller)), loc("relu"(unknown))],
  l.call = loc(callsite("callee" at callsite("middle" at #caller))),
  l.fused = [loc(fused["x", "y"]), loc(fused<"why">["x"]), loc(fused<1>[])],
  l.simplified = [loc(fused[]), loc(fused["x", unknown, "x"]), loc(fused[fused["x", "y"], "z"])]
} {} loc(#defined_later)
#defined_later = loc("end.py":1:1)
