//! Random edits, many of them misuse, patterns, and transactions that fail. After each, all that the module keeps up to
//! date is worked out again from its tree.

use std::collections::{HashMap, HashSet};

use mlirs_core::InsertionPoint::{After, Before, End, Start};
use mlirs_core::edit::Change;
use mlirs_core::ir::Dominance;
use mlirs_core::prelude::*;
use mlirs_core::rewrite::Greedy;
use mlirs_core::{
    BlockId, BlockRef, Diagnostic, Editor, OpId, PrintOptions, RegionId, RegionRef, Result, Traits, ValueId,
};
use mlirs_dialect_affine::AffineEditor;
use mlirs_dialect_std::{arith, cf};
use mlirs_tests::{context, print};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const PROGRAM: &str = "
func.func @count(%n: i32, %go: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.cond_br %go, ^loop(%n, %one : i32, i32), ^side
^side:
  %twice = func.call @double(%n) : (i32) -> i32
  cf.br ^loop(%twice, %n : i32, i32)
^loop(%idle: i32, %total: i32):
  %next = scf.if %go -> i32 {
    %sum = arith.addi %total, %one : i32
    scf.yield %sum : i32
  } else {
    %unused = arith.muli %one, %one : i32
    scf.yield %n : i32
  }
  cf.switch %n : i32, [default: ^exit, 1: ^loop(%idle, %next : i32, i32), 2: ^side]
^exit:
  return %next : i32
}
func.func @double(%x: i32) -> i32 {
  %y = scf.execute_region -> i32 {
    cf.br ^end(%x : i32)
  ^end(%z: i32):
    %w = arith.addi %z, %x : i32
    scf.yield %w : i32
  }
  return %y : i32
}";

/// Which edit, and three numbers that choose what it works on.
type Edit = (u8, [u16; 3]);

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::with_cases(32) })]

    #[test]
    fn any_edits_keep_the_module_consistent(
        rounds in prop::collection::vec((prop::collection::vec(any::<Edit>(), 1..6), any::<bool>()), 1..12)
    ) {
        let mut module = context().parse_str(PROGRAM).unwrap();
        let mut known = Known::default();
        known.learn(&module);
        let editor = &mut module.edit();
        for (edits, fails) in rounds {
            let (before, mut heard) = (State::of(editor), Vec::new());
            let outcome = editor.listen(|_, change| heard.push(change), |editor| {
                editor.transaction(|editor| {
                    edits.iter().for_each(|&edit| apply_and_check(editor, &mut known, edit));
                    if fails { Err(()) } else { Ok(()) }
                })
            });
            check(editor, &known);
            match outcome {
                Ok(()) => check_heard(&before, &State::of(editor), &heard),
                Err(()) => prop_assert_eq!((State::of(editor), heard), (before, Vec::new())),
            }
            // Outside a transaction, nothing is recorded.
            apply_and_check(editor, &mut known, (edits[0].0.wrapping_add(1), edits[0].1));
        }
    }

    /// One pattern makes random edits and then finds that it does not apply. The other keeps the IR valid.
    #[test]
    fn patterns_that_give_up_leave_the_module_valid(edits in prop::collection::vec(any::<Edit>(), 1..4)) {
        let mut module = context().parse_str(PROGRAM).unwrap();
        let mut known = Known::default();
        known.learn(&module);
        let (root, at_first) = (module.root().id(), known.clone());
        let driver = Greedy::canonical().on(arith::AddIOp::DEFINITION, subtract_in_a_new_block).on_any(move |editor, _| {
            check(editor, &at_first);
            editor.verify().unwrap();
            edits.iter().for_each(|&edit| drop(apply(editor, &at_first, edit)));
            Ok(false)
        });
        prop_assert!(driver.sweeps(1).run(&mut module.edit(), root).unwrap().changed);
        check(&module, &known);
        module.verify().unwrap();
        prop_assert!(!module.walk().any(|op| op.is::<arith::AddIOp>()));
    }
}

fn subtract_in_a_new_block(editor: &mut Editor<'_>, id: OpId) -> Result<bool> {
    let sum = editor.op(id)?;
    let (operands, block) = (sum.operands().ids(), sum.parent_block().unwrap().id());
    let mut left = operands[0];
    if !sum.parent_op().unwrap().has(Traits::SINGLE_BLOCK) {
        let rest = editor.split_block(Before(id))?;
        editor.at(End(block)).build(cf::BranchOp::build(&[left]).with_successors([rest]))?;
        left = editor.add_argument(rest, Type::i32())?;
    }
    let difference = editor.at(Before(id)).build_value(arith::SubIOp::build(left, operands[1]))?;
    editor.replace_op(id, &[difference]).map(|()| true)
}

fn apply_and_check(editor: &mut Editor<'_>, known: &mut Known, edit: Edit) {
    let before = State::of(editor);
    if apply(editor, known, edit).is_err() {
        assert_eq!(State::of(editor), before, "{edit:?} failed, and changed something");
    }
    known.learn(editor);
    check(editor, known);
    // A copy remembers nothing of what was verified.
    assert_eq!(editor.verify().is_ok(), Module::clone(editor).verify().is_ok(), "after {edit:?}");
}

fn apply(editor: &mut Editor<'_>, known: &Known, (kind, choices): Edit) -> Result<()> {
    fn pick<T: Copy>(all: &[T], choices: [u16; 3]) -> [T; 3] {
        choices.map(|choice| all[usize::from(choice) % all.len()])
    }
    let ([op, other, _], [value, new, third]) = (pick(&known.ops, choices), pick(&known.values, choices));
    let ([block, target, _], [region, into, _]) = (pick(&known.blocks, choices), pick(&known.regions, choices));
    let point = pick(&[Before(other), After(other), Start(target), End(target)], choices)[2];
    let (index, mapping) = (usize::from(choices[2] % 2), &mut HashMap::new());
    let arguments = || Ok::<_, Diagnostic>(vec![third; editor.block(block)?.arguments().len()]);
    let arguments = arguments().unwrap_or_default();
    editor.at(point);
    match kind % 28 {
        0 => editor.erase(op),
        1 => editor.move_op(op),
        2 => editor.clone_op(op, mapping).map(drop),
        3 => editor.replace_uses(value, new),
        4 => editor.replace_op(op, &[new]),
        5 => editor.set_operands(op, &[value, new]),
        6 => editor.set_operand(op, index, new),
        7 => editor.build(arith::AddIOp::build(value, new)).map(drop),
        8 => editor.build(cf::BranchOp::build(&arguments).with_successors([block])).map(drop),
        9 => editor.set_successor(op, index, target),
        10 => editor.set_successor_operands(op, index, &[new]),
        11 => editor.add_block(region, &[Type::i32()]).map(drop),
        12 => editor.add_argument(block, Type::i32()).map(drop),
        13 => editor.split_block(point).map(drop),
        14 => editor.inline_block(block, &arguments),
        15 => editor.move_block(block, into, (index == 0).then_some(target)),
        16 => editor.inline_region(region, into, None),
        17 => editor.clone_region(region, into, None, mapping).map(drop),
        18 => editor.erase_block(block),
        19 => editor.erase_arguments(&editor.block(block)?.arguments().slice(..1).ids()),
        20 => editor.erase_together(&[op, other], &[block][index..], &[]),
        21 => editor.set_type(value, Type::index()),
        22 => editor.set_attribute(op, ["sym_name", "t.mark"][index], Attribute::string("double")),
        23 => editor.remove_attribute(op, ["sym_name", "t.mark"][index]),
        24 => editor.set_location(op, Attribute::file_location("edited", 1, 1)),
        25 => {
            let symbol = editor.root().symbol("double").map_or(op, OpRef::id);
            editor.rename_symbol(symbol, ["count", "renamed"][index])
        }
        26 => {
            let (known, edit, root) = (known.clone(), ((choices[0] % 26) as u8, choices), editor.root().id());
            let driver = Greedy::canonical()
                .budget(8)
                .on(arith::AddIOp::DEFINITION, move |editor, _| Ok(apply(editor, &known, edit).is_ok() && index == 0));
            editor.transaction(|editor| driver.run(editor, root).map(drop))
        }
        _ => editor.affine_for(0, 2, 1, |editor, _| editor.move_op(op).and_then(|()| editor.erase(other))),
    }
}

/// Every id that was ever good.
#[derive(Clone, Default)]
struct Known {
    ops: Vec<OpId>,
    values: Vec<ValueId>,
    blocks: Vec<BlockId>,
    regions: Vec<RegionId>,
}

impl Known {
    fn learn(&mut self, module: &Module) {
        fn add<T: Copy + Eq + std::hash::Hash>(known: &mut Vec<T>, found: impl Iterator<Item = T>) {
            let old: HashSet<T> = known.iter().copied().collect();
            known.extend(found.filter(|id| !old.contains(id)));
        }
        let regions = || module.walk().flat_map(Operation::regions);
        let arguments = regions().flat_map(Region::blocks).flat_map(BlockRef::arguments);
        add(&mut self.ops, module.walk().map(OpRef::id));
        add(&mut self.values, module.walk().flat_map(Operation::results).chain(arguments).map(Value::id));
        add(&mut self.blocks, regions().flat_map(Region::blocks).map(BlockRef::id));
        add(&mut self.regions, regions().map(RegionRef::id));
    }
}

#[derive(Debug, PartialEq)]
struct State {
    text: String,
    /// The block of each op, and its parts.
    ops: HashMap<OpId, (Option<BlockId>, Parts)>,
}

type Parts = (Vec<ValueId>, Vec<BlockId>, Vec<Attribute>, Attribute);

impl State {
    fn of(module: &Module) -> Self {
        let parts = |op: OpRef<'_>| {
            let attributes = op.attributes().into_iter().map(|each| each.value().clone()).collect();
            (op.operands().ids(), op.successors().map(BlockRef::id).collect(), attributes, op.location())
        };
        let ops = module.walk().map(|op| (op.id(), (op.parent_block().map(BlockRef::id), parts(op))));
        Self { text: print(module, &PrintOptions::default().generic(true)), ops: ops.collect() }
    }
}

/// A listener hears of every op that came, went, moved or changed.
fn check_heard(before: &State, after: &State, heard: &[Change]) {
    for (&op, (block, parts)) in &before.ops {
        let now = after.ops.get(&op);
        assert_eq!(now.is_none(), heard.contains(&Change::Erased(op)));
        assert!(now.is_none_or(|now| now.0 == *block || heard.contains(&Change::Moved(op))));
        assert!(now.is_none_or(|now| now.1 == *parts || heard.contains(&Change::Modified(op))));
    }
    for &op in after.ops.keys() {
        assert_eq!(!before.ops.contains_key(&op), heard.contains(&Change::Inserted(op)));
    }
}

/// What a descent from the root finds.
#[derive(Default)]
struct Tree<'m> {
    pre_order: Vec<OpRef<'m>>,
    post_order: Vec<OpRef<'m>>,
    /// The function around each op and each value.
    op_scopes: HashMap<OpId, Option<OpId>>,
    value_scopes: HashMap<ValueId, Option<OpId>>,
    blocks: HashSet<BlockId>,
}

impl<'m> Tree<'m> {
    fn descend(&mut self, op: OpRef<'m>, scope: Option<OpId>) {
        self.pre_order.push(op);
        self.op_scopes.insert(op.id(), scope);
        self.value_scopes.extend(op.results().iter().map(|result| (result.id(), scope)));
        let scope = if op.has(Traits::ISOLATED_FROM_ABOVE) { Some(op.id()) } else { scope };
        for region in op.regions() {
            let blocks: Vec<_> = region.blocks().collect();
            assert!(region.parent_op() == op && region.last_block() == blocks.last().copied());
            assert!(blocks.windows(2).all(|pair| pair[1].previous_block() == Some(pair[0])));
            check_dominance(region, &blocks);
            for block in blocks {
                assert!(block.parent_region() == Some(region) && self.blocks.insert(block.id()));
                for (position, argument) in block.arguments().iter().enumerate() {
                    assert_eq!((argument.parent_block(), argument.position()), (Some(block), position));
                    self.value_scopes.insert(argument.id(), scope);
                }
                let ops: Vec<_> = block.ops().collect();
                assert!(block.ops().rev().eq(ops.iter().rev().copied()));
                assert!(ops.windows(2).all(|pair| pair[0].is_before(pair[1]) && !pair[1].is_before(pair[0])));
                for inner in ops {
                    assert_eq!(inner.parent_block(), Some(block));
                    assert!(inner.successors().all(|successor| successor.parent_region() == Some(region)));
                    self.descend(inner, scope);
                }
            }
        }
        self.post_order.push(op);
    }
}

fn check(module: &Module, known: &Known) {
    let mut tree = Tree::default();
    tree.descend(module.root(), None);
    assert!(module.walk().eq(tree.pre_order.iter().copied()));
    assert!(module.root().walk_post_order().eq(tree.post_order.iter().copied()));
    assert!(known.ops.iter().all(|op| module.op(*op).is_ok() == tree.op_scopes.contains_key(op)));
    assert!(known.values.iter().all(|value| module.value(*value).is_ok() == tree.value_scopes.contains_key(value)));
    assert!(known.blocks.iter().all(|block| module.block(*block).is_ok() == tree.blocks.contains(block)));

    let (mut operands, mut successors) = (HashSet::new(), HashSet::new());
    for &op in &tree.pre_order {
        for (position, value) in op.operands().iter().enumerate() {
            assert_eq!(tree.value_scopes.get(&value.id()), tree.op_scopes.get(&op.id()));
            operands.insert((value.id(), op, position));
        }
        successors.extend(op.successors().enumerate().map(|(position, block)| (block.id(), op, position)));
    }
    for &value in tree.value_scopes.keys() {
        assert!(module.value(value).unwrap().uses().all(|each| operands.remove(&(
            value,
            each.user(),
            each.position()
        ))));
    }
    for &block in &tree.blocks {
        let mut uses = module.block(block).unwrap().uses();
        assert!(uses.all(|each| successors.remove(&(block, each.user(), each.position()))));
    }
    assert!(operands.is_empty() && successors.is_empty());

    for &table in tree.pre_order.iter().filter(|op| op.has(Traits::SYMBOL_TABLE)) {
        for name in ["count", "double", "renamed"] {
            let first = table.region_at(0).ops().find(|op| op.symbol_name() == Some(name.as_bytes()));
            assert_eq!(table.symbol(name), first);
        }
    }
}

/// A block dominates those that cannot be reached without it.
fn check_dominance<'m>(region: RegionRef<'m>, blocks: &[BlockRef<'m>]) {
    let dominance = Dominance::new(region);
    for &avoided in blocks {
        let (mut reached, mut pending) = (HashSet::new(), vec![blocks[0]]);
        while let Some(block) = pending.pop() {
            if block != avoided && reached.insert(block) {
                pending.extend(block.successors());
            }
        }
        assert!(blocks.iter().all(|&block| dominance.dominates(avoided, block) != reached.contains(&block)));
    }
}
