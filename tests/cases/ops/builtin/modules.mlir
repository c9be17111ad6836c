module @outer attributes {demo.level = 3 : i32} {
  module @inner attributes {sym_visibility = "private"} {
  }
  module {
    %late = unrealized_conversion_cast %early#1 : i64 to f32
    %early:2 = builtin.unrealized_conversion_cast to i32, i64 {demo.note}
  }
  "demo.branches"() ({
  ^entry(%flag: i1):
    "demo.either"(%flag)[^left, ^right] : (i1) -> ()
  ^left:
    "demo.jump"()[^right] : () -> ()
  ^right:
    "demo.end"() : () -> ()
  ^orphan(%unused: f32):
    "demo.end"() <{kind = 1 : i8}> : () -> ()
  }, {
  }, {
  ^empty:
  }) : () -> ()
}
