//! Passes on many threads, verifying only what changed, and the memory of a long pipeline.

use std::alloc::System;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, RwLock};

use mlirs_core::base::Severity;
use mlirs_core::prelude::*;
use mlirs_core::{Diagnostic, Dialect, OpId, ParseOptions, Pass, PassManager, PrintOptions, Result, Source, ValueId};
use mlirs_tests::{bytecode, context, print};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Held for writing by the test that counts allocations.
static QUIET: RwLock<()> = RwLock::new(());

/// Just enough for a pass to run on excerpts.
const FUNCTIONS: usize = 320;

struct Closure<F>(F);

impl<F: Fn(&mut Module, OpId, &mut Vec<Diagnostic>) -> Result<()> + Send + Sync> Pass for Closure<F> {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        self.0(module, root, diagnostics)
    }
}

fn pass(run: impl Fn(&mut Module, OpId, &mut Vec<Diagnostic>) -> Result<()> + Send + Sync) -> impl Pass {
    Closure(run)
}

/// Each function has something to merge, to lower and to warn of, and calls the one before it.
fn program(functions: usize) -> String {
    let function = |number: usize| {
        let (callee, divisor) = (number.saturating_sub(1), number % 100);
        format!(
            r#"func.func @f{number}(%m: memref<8xi32>, %c: i1, %i: index) -> index {{
  %a = arith.addi %i, %i : index loc("a.py":{number}:1)
  %b = arith.addi %i, %i : index
  affine.for %j = 0 to 8 {{
    %v = affine.load %m[%j] : memref<8xi32>
    affine.store %v, %m[7 - %j] : memref<8xi32>
  }}
  %d = affine.apply affine_map<(d0) -> (d0 floordiv {divisor})>(%b)
  %r:2 = "demo.pair"(%a, %d) <{{kept = {number}}}> : (index, index) -> (index, index)
  cf.cond_br %c, ^call(%r#0 : index), ^done(%r#1 : index)
^call(%x: index loc("x.py":{number}:2)):
  %y = call @f{callee}(%m, %c, %x) : (memref<8xi32>, i1, index) -> index
  cf.br ^done(%y : index)
^done(%z: index):
  return %z : index
}}
"#
        )
    };
    format!("module attributes {{demo.level = 3}} {{\n{}}}", (0..functions).map(function).collect::<String>())
}

fn read_in(context: &Context, bytes: &[u8]) -> Module {
    context
        .parse(&Source::new("input.mlir", bytes), &ParseOptions::default().allow_unregistered_dialects(true))
        .unwrap()
}

fn read(functions: usize) -> Module {
    read_in(&context(), program(functions).as_bytes())
}

fn text(module: &Module) -> String {
    print(module, &PrintOptions::default().debug_info(true))
}

fn functions(module: &Module) -> Vec<OpId> {
    module.walk().filter(|op| op.name() == "func.func").map(OpRef::id).collect()
}

fn on_pool<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    let _busy = QUIET.read();
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    builder.thread_name(|number| format!("host-{number}")).build().unwrap().install(work)
}

fn outcome(passes: &PassManager, mut module: Module) -> (String, Vec<String>) {
    let diagnostics = passes.run(&mut module).unwrap_or_else(|all| all.into_iter().collect());
    (text(&module), diagnostics.iter().map(Diagnostic::to_string).collect())
}

/// Checks that the pass that `make` makes does on four threads what a loop over the functions does.
#[track_caller]
fn assert_as_in_place<P: Pass + 'static>(make: impl Fn() -> P + Sync) {
    let nested = |threads| {
        let mut passes = PassManager::new(&context());
        passes.add_nested_pass("func.func", "test", make());
        on_pool(threads, || outcome(&passes, read(FUNCTIONS)))
    };
    let inner = make();
    let in_place = pass(move |module, _, diagnostics| {
        functions(module).into_iter().try_for_each(|function| inner.run(module, function, diagnostics))
    });
    let expected = on_pool(1, || outcome(PassManager::new(&context()).add_pass("test", in_place), read(FUNCTIONS)));
    assert!(!expected.1.iter().any(|line| line.contains("error")), "{:?}", expected.1);
    assert!(nested(4) == expected);
}

fn callee(function: OpRef<'_>) -> OpRef<'_> {
    function.walk().find_map(|op| op.lookup_symbol(op.attribute("callee")?)).unwrap()
}

/// Replaces each op of the entry block, but the last, with a copy.
fn renew(module: &mut Module, function: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
    let entry = module.op(function)?.region_at(0).entry_block().unwrap();
    let ops: Vec<_> = entry.ops().filter(|op| op.next_op().is_some()).map(OpRef::id).collect();
    let mut editor = module.edit();
    for op in ops {
        let copy = editor.at(InsertionPoint::Before(op)).clone_op(op, &mut HashMap::new())?;
        let results = editor.op(copy)?.results().ids();
        editor.replace_op(op, &results)?;
    }
    Ok(())
}

#[test]
fn a_pipeline_gives_what_it_gives_for_each_function_alone() {
    let run = |pipeline: &str, threads, bytes: &[u8]| {
        let mut passes = PassManager::new(&context());
        passes.add_pipeline(pipeline).unwrap();
        on_pool(threads, || outcome(&passes, read_in(&context(), bytes)))
    };
    // On one thread, these take several rounds.
    let source = program(2 * FUNCTIONS);
    let (all, warnings) = run("lower-affine,cse,lower-affine", 4, source.as_bytes());
    assert_eq!(warnings.len(), (2 * FUNCTIONS).div_ceil(100), "each is given once: {warnings:?}");
    assert!(run("func.func(lower-affine,cse,lower-affine)", 1, source.as_bytes()) == (all, warnings));

    // A small module is edited in place.
    let small = program(3);
    for (large, small) in
        [(program(FUNCTIONS).into_bytes(), small.into_bytes()), (bytecode(&read(FUNCTIONS)), bytecode(&read(3)))]
    {
        let start = |bytes: &[u8]| {
            let mut module = read_in(&context(), bytes);
            PassManager::new(&context()).add_pipeline("lower-affine,cse").unwrap().run(&mut module).unwrap();
            let options = PrintOptions::default().debug_info(true).local_scope(true);
            module
                .walk()
                .filter(|op| op.name() == "func.func")
                .take(3)
                .map(|op| op.to_text(&options))
                .collect::<Vec<_>>()
        };
        on_pool(4, || assert_eq!(start(&large), start(&small)));
    }
}

#[test]
fn edits_and_diagnostics_come_back_in_order() {
    assert_as_in_place(|| {
        pass(|module, function, diagnostics| {
            renew(module, function, diagnostics)?;
            let view = module.op(function)?;
            let level = view.parent_op().unwrap().attribute("demo.level").unwrap().clone();
            let first = view.walk().nth(1).unwrap();
            diagnostics.push(
                first.emit_error(format_args!("{first} at {}", first.location())).with_severity(Severity::Warning),
            );
            let (first, body) = (first.id(), view.region_at(0));
            let last = body.last_block().unwrap().last_op().unwrap().id();
            let body = body.id();
            let mut editor = module.edit();
            editor.set_attribute(first, "demo.level", level.clone())?;
            editor.set_attribute(function, "demo.level", level)?;
            let block = editor.add_block(body, &[Type::none(), Type::index()])?;
            let arguments = editor.block(block)?.arguments().ids();
            let returned = editor.op(last)?.operand(0).id();
            editor.at(InsertionPoint::End(block)).clone_op(last, &mut HashMap::from([(returned, arguments[1])]))?;
            editor.erase_arguments(&arguments[..1])
        })
    });
}

#[test]
fn a_pass_sees_what_it_did_to_a_callee() {
    let count_callers = |module: &mut Module, function: OpId, _: &mut Vec<Diagnostic>| {
        let before = callee(module.op(function)?).attribute("demo.chain").map_or(0, |it| it.as_bytes().unwrap().len());
        module.edit().set_attribute(function, "demo.chain", Attribute::string("x".repeat(before + 1)))
    };
    assert_as_in_place(|| pass(count_callers));
    assert_as_in_place(|| pass(count_callers).local());
}

#[test]
fn a_pass_may_reach_outside_its_root() {
    let is_late = |module: &Module, function| module.op(function).unwrap().symbol_name() == Some(b"f300");
    let late = |reach: fn(&mut Module, OpId) -> Result<()>| {
        assert_as_in_place(|| {
            pass(move |module, function, _| if is_late(module, function) { reach(module, function) } else { Ok(()) })
        });
    };
    late(|module, function| {
        module.edit().erase(function).and_then(|()| {
            let caller = module.root().symbol("f301").unwrap().id();
            let call = module.op(caller)?.walk().find(|op| op.name() == "func.call").unwrap().id();
            module.edit().set_attribute(call, "callee", Attribute::symbol_ref("f0"))
        })
    });
    late(|module, _| {
        let root = module.root().id();
        module.edit().remove_attribute(root, "demo.level")
    });
    late(|module, function| {
        let count = module.walk().count();
        module.edit().set_attribute(function, "demo.count", Attribute::string(count.to_string()))
    });
    late(|module, _| {
        let first = module.root().symbol("f0").unwrap().id();
        module.edit().set_attribute(first, "demo.called", Attribute::unit())
    });
}

#[test]
fn passes_run_on_the_pool_of_the_host_and_look_up_symbols_there() {
    let (names, runs) = (Arc::new(Mutex::new(HashSet::new())), Arc::new(AtomicUsize::new(0)));
    let (seen, counted) = (names.clone(), runs.clone());
    let note_thread = pass(move |module, function, diagnostics| {
        seen.lock().unwrap().insert(std::thread::current().name().unwrap().to_owned());
        counted.fetch_add(1, Ordering::Relaxed);
        // No thread gets on before another has joined in.
        for _ in (0..10_000).take_while(|_| seen.lock().unwrap().len() < 2 && counted.load(Ordering::Relaxed) == 1) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert!(!callee(module.op(function)?).region_at(0).is_empty());
        renew(module, function, diagnostics)
    });
    let mut passes = PassManager::new(&context());
    passes.add_pass("note-thread", note_thread.local());
    on_pool(3, || passes.run(&mut read(FUNCTIONS)).unwrap());
    let names = names.lock().unwrap();
    assert!(names.len() > 1 && names.iter().all(|name| name.starts_with("host-")), "{names:?}");
    assert_eq!(runs.load(Ordering::Relaxed), FUNCTIONS);
}

static CHECKS: AtomicUsize = AtomicUsize::new(0);
static COUNTING: Dialect = Dialect::new("counting").attribute_verifier(|_, _| {
    CHECKS.fetch_add(1, Ordering::Relaxed);
    Ok(())
});

#[test]
fn only_what_changed_is_verified_again() {
    let _busy = QUIET.read();
    let context = context().with(&COUNTING);
    let source = program(5).replace("return %z", "return {counting.mark} %z");
    let verify_after = |edit: fn(&mut Module, OpId) -> Result<()>| {
        let mut module = read_in(&context, source.as_bytes());
        let edit = pass(move |module, _, _| edit(module, functions(module)[2]));
        CHECKS.store(0, Ordering::Relaxed);
        let errors = PassManager::new(&context).add_pass("edit", edit).run(&mut module).err();
        assert_eq!(module.is_verified(), errors.is_none());
        (CHECKS.load(Ordering::Relaxed), errors.map(|all| all[0].message().to_owned()))
    };
    assert_eq!(verify_after(|module, _| Ok(_ = module.edit())), (0, None));
    assert_eq!(verify_after(|module, function| renew(module, function, &mut Vec::new())), (1, None));
    let (checks, error) = verify_after(|module, function| {
        let call = module.op(function)?.walk().find(|op| op.name() == "func.call").unwrap().id();
        module.edit().set_attribute(call, "callee", Attribute::symbol_ref("gone"))
    });
    assert_eq!((checks, error.unwrap().contains("gone")), (1, true));
    // These break a function that was not touched.
    let (checks, error) =
        verify_after(|module, it| module.edit().set_attribute(it, "sym_name", Attribute::string("g")));
    assert_eq!((checks, error.unwrap().contains("f2")), (5, true));
    let (checks, error) = verify_after(|module, function| module.edit().erase(function));
    assert_eq!((checks, error.unwrap().contains("f2")), (4, true));
}

#[test]
fn a_long_pipeline_keeps_no_erased_ops_and_no_stale_id_comes_back() {
    let _alone = QUIET.write();
    let live_bytes = || ALLOCATOR.stats().bytes_allocated as isize - ALLOCATOR.stats().bytes_deallocated as isize;
    // The last is edited in excerpts, and the others in place.
    for (size, runs, passes_per_run) in [(20, 1, 60), (20, 60, 1), (FUNCTIONS, 4, 2)] {
        let mut passes = PassManager::new(&context());
        for _ in 0..passes_per_run {
            passes.add_pass("renew", pass(renew).local());
        }
        let empty = live_bytes();
        let mut module = read(size);
        let (expected, fresh) = (text(&module), live_bytes() - empty);
        let (mut stale, mut stale_values): (Vec<OpId>, Vec<ValueId>) = Default::default();
        let kept: Vec<_> = module.walk().filter(|op| op.name().starts_with("func.")).map(OpRef::id).collect();
        for _ in 0..runs {
            let doomed = module.walk().filter(|op| op.name() == "demo.pair").step_by(20);
            doomed.for_each(|op| (stale.push(op.id()), stale_values.push(op.result_at(1).id())).0);
            passes.run(&mut module).unwrap();
            let held = live_bytes() - empty;
            eprintln!("HELD {size} {held} {fresh}");
            assert!(held < 8 * fresh, "{held} bytes for a module of {fresh}");
        }
        assert!(module.verify().is_ok() && text(&module) == expected);
        assert!(kept.iter().all(|&id| module.op(id).is_ok_and(|op| op.name().starts_with("func.") && op.id() == id)));
        assert!(stale.iter().all(|&id| module.op(id).is_err_and(|error| error.message().contains("was erased"))));
        assert!(stale_values.iter().all(|&id| module.value(id).is_err()));
    }
}
