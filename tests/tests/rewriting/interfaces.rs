//! What the dialects' ops answer through core's interfaces.

use mlirs_core::ValueId;
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::prelude::*;
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_dialect_std::{arith, func};

use crate::{find, module};

const ARGUMENTS: &str = "%m: memref<8xf32>, %n: memref<8xf32>, %tag: memref<1xi32>, %i: index, %x: f32, %b: i1";

fn function(body: &str) -> Module {
    module(&format!(
        "func.func @f({ARGUMENTS}) {{
           %c0 = arith.constant 0 : index  %c2 = arith.constant 2 : index  %c7 = arith.constant 7 : index
           %true = arith.constant true
           {body}
           return
         }}"
    ))
}

/// The op before the return.
fn last(module: &Module) -> OpRef<'_> {
    find(module, "func.return").previous_op().unwrap()
}

fn name(value: Value<'_>) -> String {
    format!("{}{}", if value.is_argument() { "argument " } else { "result " }, value.position())
}

#[test]
fn any_crate_attaches_an_interface_to_any_op_in_its_own_context() {
    struct Cost(u32);
    let text = "func.func private @g()  func.func @f() { %0 = arith.constant 1 : i8  call @g() : () -> ()  return }";
    let (plain, mut extended) = (mlirs_tests::context(), mlirs_tests::context());
    extended.attach(arith::ConstantOp::DEFINITION, &Cost(3));
    extended.attach(func::CallOp::DEFINITION, &MemoryEffects::Anywhere(EffectKind::Read));
    for (context, cost, is_dead) in [(plain, None, false), (extended, Some(3), true)] {
        let module = context.parse_str(text).unwrap();
        assert_eq!(find(&module, "arith.constant").interface().map(|&Cost(cost)| cost), cost);
        assert!(find(&module, "func.call").interface::<Cost>().is_none());
        assert_eq!(find(&module, "func.call").is_dead(), is_dead);
    }
}

#[test]
fn effects_name_what_they_touch() {
    for (body, effects, is_dead) in [
        ("arith.negf %x : f32", Some(""), true),
        ("affine.load %n[0] : memref<8xf32>", Some("Read argument 1"), true),
        ("memref.store %x, %n[%i] : memref<8xf32>", Some("Write argument 1"), false),
        ("memref.copy %n, %m : memref<8xf32> to memref<8xf32>", Some("Read argument 1, Write argument 0"), false),
        ("memref.alloc() : memref<2xi8>", Some("Allocate result 0"), true),
        ("memref.dealloc %m : memref<8xf32>", Some("Free argument 0"), false),
        ("vector.print %x : f32", Some("Write anywhere"), false),
        ("scf.if %b { affine.store %x, %m[1] : memref<8xf32> }", Some("Write argument 0"), false),
        (
            "memref.dma_start %n[%i], %m[%i], %c2, %tag[%c0] : memref<8xf32>, memref<8xf32>, memref<1xi32>",
            Some("Read argument 1, Write argument 0, Read argument 2, Write argument 2"),
            false,
        ),
        (r#"scf.if %b { "other.op"() : () -> () }"#, None, false),
    ] {
        let module = function(body);
        let found = last(&module).memory_effects().map(|effects| {
            let each =
                effects.iter().map(|each| format!("{:?} {}", each.kind, each.value.map_or("anywhere".into(), name)));
            each.collect::<Vec<_>>().join(", ")
        });
        assert_eq!((found.as_deref(), last(&module).is_dead()), (effects, is_dead), "{body}");
    }
}

#[test]
fn every_declared_effect_names_a_part_of_its_op() {
    for op in mlirs_tests::context().dialects().flat_map(|dialect| dialect.op_definitions()) {
        let Some(&MemoryEffects::On(effects)) = op.interface() else { continue };
        for (_, name) in effects {
            assert!(op.operands().iter().chain(op.results()).any(|group| group.name() == *name), "{op:?}");
        }
    }
}

#[test]
fn loops_tell_their_counters_and_what_they_carry() {
    for (body, counters, trips, carried) in [
        ("affine.for %j = 1 to 8 step 3 {}", 1, Some(3), 0),
        ("affine.for %j = %c2 to %c7 iter_args(%y = %x) -> f32 { affine.yield %y : f32 }", 1, Some(5), 1),
        ("affine.parallel (%j, %k) = (0, 1) to (4, 3) {}", 2, Some(8), 0),
        ("affine.parallel (%j) = (0) to (min(4, symbol(%i))) {}", 1, None, 0),
        ("scf.for %j = %c7 to %c0 step %c2 {}", 1, Some(0), 0),
        ("%big = arith.constant -1 : index  scf.for unsigned %j = %c0 to %big step %c2 {}", 1, None, 0),
        ("scf.parallel (%j, %k) = (%c0, %c0) to (%c7, %c2) step (%c2, %c2) {}", 2, Some(4), 0),
        ("scf.forall (%j, %k) in (%c7, 3) {}", 2, Some(21), 0),
        ("scf.while (%y = %x) : (f32) -> () { scf.condition(%b) } do { scf.yield %x : f32 }", 0, None, 1),
    ] {
        let module = function(body);
        let found = last(&module).as_loop().unwrap();
        assert_eq!((found.counters.len(), found.trip_count()), (counters, trips), "{body}");
        assert_eq!([found.inits.len(), found.iter_args.len(), found.yielded.len()], [carried; 3], "{body}");
        assert!(found.op.operands().iter().all(|operand| found.is_defined_outside(operand)));
        assert!(!found.is_defined_outside(found.op.region_at(0).arguments().at(0)));
    }
}

#[test]
fn edges_lead_through_regions_as_far_as_constants_allow() {
    for (body, edges) in [
        ("scf.if %b {}", "start>0 0>end start>end"),
        ("scf.if %true {} else {}", "start>0 0>end"),
        ("scf.index_switch %c7 case 2 { scf.yield } case 7 { scf.yield } default {}", "start>2 2>end"),
        ("scf.for %j = %c0 to %i step %c2 {}", "start>0 start>end 0>0 0>end"),
        ("affine.for %j = 0 to 1 {}", "start>0 0>end"),
        ("affine.for %j = 0 to 0 {}", "start>end"),
        ("scf.while : () -> () { scf.condition(%b) } do { scf.yield }", "start>0 0>1 1>0 0>end"),
        ("scf.execute_region { cf.br ^next  ^next: scf.yield }", "start>0 0>end"),
        ("spirv.mlir.selection {}", "start>end"),
        (
            "%t = tensor.from_elements %b : tensor<i1>
             tosa.while_loop (%u = %t) : (tensor<i1>) -> tensor<i1> { tosa.yield %u : tensor<i1> }
             do { ^body(%v: tensor<i1>): tosa.yield %v : tensor<i1> }",
            "start>0 0>1 0>end 1>0",
        ),
    ] {
        let module = function(body);
        let found = last(&module).region_edges(Constants::default()).unwrap().into_iter().map(|edge| {
            assert!(edge.operands.types().eq(edge.inputs.types()), "{body}");
            let from = edge.from.map_or("start".into(), |end| end.parent_region().unwrap().position().to_string());
            format!("{from}>{}", edge.to.map_or("end".into(), |region| region.position().to_string()))
        });
        assert_eq!(found.collect::<Vec<_>>().join(" "), edges, "{body}");
    }
}

#[test]
fn a_switch_tells_what_it_passes_and_where_a_constant_leads() {
    let module = module(
        "func.func @f(%k: i8, %x: f32) {
           cf.switch %k : i8, [default: ^a(%x : f32), 4: ^b, -1: ^a(%x : f32)]
         ^a(%y: f32): return
         ^b: return
         }",
    );
    let switch = find(&module, "cf.switch");
    assert_eq!(switch.successor_operands().unwrap().map(|passed| passed.len()).collect::<Vec<_>>(), [1, 0, 1]);
    assert_eq!(switch.chosen_successor(Constants::default()), None);
    for (selector, successor) in [(4, 1), (-1, 2), (0, 0)] {
        let selector = Attribute::integer(Type::i8(), selector);
        assert_eq!(switch.chosen_successor(Constants::assuming(&|_| Some(&selector))), Some(successor));
    }
}

#[test]
fn calls_find_their_function_and_views_their_memory() {
    let module = module(
        "func.func private @g(memref<?xf32>)
         func.func @f(%m: memref<8xf32>) {
           %part = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
           %any = memref.cast %part : memref<4xf32, strided<[1]>> to memref<?xf32>
           call @g(%any) : (memref<?xf32>) -> ()
           %g = constant @g : (memref<?xf32>) -> ()
           call_indirect %g(%any) : (memref<?xf32>) -> ()
           return
         }",
    );
    for kind in ["func.call", "func.call_indirect"] {
        let call = find(&module, kind).as_call().unwrap();
        assert_eq!(call.function().and_then(Operation::symbol_name), Some(&b"g"[..]));
        assert_eq!(call.arguments.at(0).view_source(), Some(find(&module, "memref.subview").result_at(0)));
        assert_eq!(name(call.arguments.at(0).underlying_memory()), "argument 0");
    }
}

#[test]
fn a_ring_of_views_ends() {
    let module = module(
        "%a = memref.cast %b : memref<2xi8> to memref<?xi8>  %b = memref.cast %a : memref<?xi8> to memref<2xi8>",
    );
    assert!(find(&module, "memref.cast").result_at(0).underlying_memory().view_source().is_some());
}

#[test]
fn a_folder_takes_assumed_constants() {
    let module = function("affine.apply affine_map<(d0) -> (d0 * 3)>(%i)");
    let (apply, five) = (last(&module), Attribute::index(5));
    assert_eq!(apply.fold(), None);
    let assumed = |value: ValueId| (value == apply.operand(0).id()).then_some(&five);
    assert_eq!(apply.fold_with(Constants::assuming(&assumed)), Some(Folding::from(Attribute::index(15))));
}
