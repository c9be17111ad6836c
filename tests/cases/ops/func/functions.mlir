func.func private @declared(i8 {demo.flag}, f32) -> (i8, f32 {demo.unit = "m"}) attributes {no_inline}
func.func nested @"with space"()
func.func private @returns_function() -> ((i8) -> i8)

func.func public @calls(%a: i8 {demo.flag}, %x: f32) -> (i8, f32) {
  %0:2 = call @declared(%a, %x) {arg_attrs = [{}, {demo.flag}], no_inline} : (i8, f32) -> (i8, f32)
  func.call @"with space"() : () -> ()
  %1 = constant {note} @returns_function : () -> ((i8) -> i8)
  %2 = call_indirect %1() : () -> ((i8) -> i8)
  %3 = call_indirect %2(%0#0) {note} : (i8) -> i8
  return {note} %3, %0#1 : i8, f32
}

func.func @unnamed_arguments(index) {
^entry(%n: index):
  func.return
}
