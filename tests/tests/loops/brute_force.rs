//! The analysis beside a list of all that small random nests do.

use std::collections::{BTreeMap, HashMap, HashSet};

use mlirs_core::affine::AffineMap;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Module, OpId, OpRef, Operation, Region, RegionRef, Value, ValueId};
use mlirs_dialect_affine::analysis::{
    AccessRelation, Interval, IterationDomain, MemoryAccess, constant_trip_count, dependences, is_parallel,
    touched_region,
};
use mlirs_dialect_affine::{AffineAccess, AffineForOp, AffineIfOp};
use mlirs_tests::nests::random_kernel;

use crate::parsed;

const KERNELS: u64 = 60;

/// The least and the greatest of each coordinate.
type Ranges = Vec<(i64, i64)>;

/// One element that one execution of an access touches.
struct Event {
    op: OpId,
    /// The loops around it, with their counters.
    turn: Vec<(OpId, i64)>,
    element: Vec<i64>,
    address: (ValueId, i64),
    /// The lanes of one vector have the same.
    time: usize,
}

#[derive(Default)]
struct Trace {
    values: HashMap<ValueId, i64>,
    turn: Vec<(OpId, i64)>,
    events: Vec<Event>,
    trip_counts: Vec<(OpId, u64)>,
}

impl Trace {
    fn of(function: OpRef<'_>, n: i64) -> Self {
        let mut trace = Self::default();
        trace.values.insert(function.region_at(0).arguments().at(3).id(), n);
        trace.run(function.region_at(0));
        trace
    }

    fn inputs(&self, operands: ValueRange<'_>) -> Vec<i64> {
        let number = |value: Value<'_>| value.constant().and_then(|it| it.as_i64());
        operands.iter().map(|value| number(value).unwrap_or_else(|| self.values[&value.id()])).collect()
    }

    fn results(&self, map: &AffineMap, operands: ValueRange<'_>) -> Vec<i64> {
        let inputs = self.inputs(operands);
        map.evaluate(&inputs[..map.num_dims()], &inputs[map.num_dims()..]).unwrap()
    }

    fn run(&mut self, region: RegionRef<'_>) {
        for op in region.ops() {
            if let Some(counted) = op.cast::<AffineForOp>() {
                let start = self.results(counted.lower_bound_map(), counted.lower_bound_operands()).into_iter().max();
                let end = self.results(counted.upper_bound_map(), counted.upper_bound_operands()).into_iter().min();
                let counters = (start.unwrap()..end.unwrap()).step_by(counted.step() as usize);
                self.trip_counts.push((op.id(), counters.clone().count() as u64));
                for counter in counters {
                    self.values.insert(counted.induction_variable().unwrap().id(), counter);
                    self.turn.push((op.id(), counter));
                    self.run(counted.region());
                    self.turn.pop();
                }
            } else if let Some(branch) = op.cast::<AffineIfOp>() {
                let holds = branch.condition().constraints().iter().all(|constraint| {
                    let value = constraint.expr().evaluate(&self.inputs(op.operands()), &[]).unwrap();
                    value == 0 || (value > 0 && !constraint.is_equality())
                });
                self.run(op.region_at(usize::from(!holds)));
            } else if let Some(access) = AffineAccess::of(op) {
                let (first, time) = (self.results(access.map, access.indices), self.events.len());
                let (strides, offset) = access.memref.ty().strides_and_offset().unwrap();
                for lane in 0..if op.name().contains("vector") { 2 } else { 1 } {
                    let element = vec![first[0], first[1] + lane];
                    let address =
                        (access.memref.underlying_memory().id(), offset + element[0] * strides[0] + element[1]);
                    self.events.push(Event { op: op.id(), turn: self.turn.clone(), element, address, time });
                }
            }
        }
    }

    /// The least and the greatest distances, by source, target and carrier.
    fn dependences(&self) -> HashMap<(OpId, OpId), BTreeMap<Option<usize>, Ranges>> {
        let (mut at_addresses, mut found) = (HashMap::<_, Vec<&Event>>::new(), HashMap::<_, BTreeMap<_, _>>::new());
        for later in &self.events {
            let earlier_ones = at_addresses.entry(later.address).or_default();
            for earlier in earlier_ones.iter().filter(|earlier| earlier.time < later.time) {
                let common = earlier.turn.iter().zip(&later.turn).take_while(|(first, second)| first.0 == second.0);
                let distances: Vec<_> = common.map(|(first, second)| second.1 - first.1).collect();
                let carrier = distances.iter().position(|&distance| distance != 0);
                widen(found.entry((earlier.op, later.op)).or_default().entry(carrier).or_default(), &distances);
            }
            earlier_ones.push(later);
        }
        found
    }
}

fn widen(ranges: &mut Ranges, point: &[i64]) {
    ranges.extend(point[ranges.len()..].iter().map(|&value| (value, value)));
    ranges.iter_mut().zip(point).for_each(|(range, &value)| *range = (range.0.min(value), range.1.max(value)));
}

fn ends(intervals: &[Interval]) -> Ranges {
    intervals.iter().map(|interval| (interval.min.unwrap(), interval.max.unwrap())).collect()
}

/// With `is_known`, a constant takes the place of the argument `%n`.
fn kernel(seed: u64, is_known: bool) -> (Module, i64) {
    let (text, n) = (random_kernel(seed, true), seed as i64 % 10 - 2);
    let known = format!("%unused: index) {{\n%n = arith.constant {n} : index");
    (parsed(&if is_known { text.replace("%n: index) {", &known) } else { text }), n)
}

#[test]
fn dependences_are_those_that_occur() {
    let mut carried = 0;
    for seed in 0..KERNELS {
        let (module, n) = kernel(seed, true);
        let function = module.root().symbol("kernel").unwrap();
        let (mut expected, accesses) = (Trace::of(function, n).dependences(), MemoryAccess::all_in(function));
        for (&source, &target) in accesses.iter().flat_map(|source| accesses.iter().map(move |it| (source, it))) {
            let found = dependences(source, target);
            let [first, second] = [source, target].map(|access| access.memref.unwrap().underlying_memory());
            if first != second {
                // An argument may be the global.
                assert!(found.iter().all(|dependence| !dependence.is_exact), "seed {seed}");
                continue;
            }
            assert!(found.iter().all(|dependence| dependence.is_exact), "seed {seed}");
            let found: BTreeMap<_, _> = found.iter().map(|it| (it.carrier, ends(&it.distances))).collect();
            let occur = expected.remove(&(source.op.id(), target.op.id())).filter(|_| source.writes || target.writes);
            assert_eq!(found, occur.unwrap_or_default(), "seed {seed}: {source:?} to {target:?}");
            carried += found.keys().flatten().count();
        }
    }
    assert!(carried > 200, "only {carried}");
}

#[test]
fn a_loop_is_parallel_only_if_no_turn_depends_on_another() {
    let mut counts = [0; 2];
    for seed in 0..KERNELS {
        let (module, n) = kernel(seed, true);
        let function = module.root().symbol("kernel").unwrap();
        let mut carriers = Vec::new();
        for ((source, target), occur) in Trace::of(function, n).dependences() {
            let ops = [source, target].map(|op| module.op(op).unwrap());
            if ops.iter().any(|op| op.name().ends_with("store")) {
                let mut around: Vec<_> = ops[0].ancestors().filter(|op| op.is::<AffineForOp>()).collect();
                around.reverse();
                carriers.extend(occur.into_keys().flatten().map(|carrier| around[carrier]));
            }
        }
        for counted in function.walk().filter_map(Operation::cast::<AffineForOp>) {
            // An argument may be the global.
            let is_global = |access: &MemoryAccess<'_>| {
                access.memref.unwrap().defining_op().is_some_and(|op| op.name() == "memref.get_global")
            };
            let expected = counted.results().is_empty() && !carriers.contains(&counted.as_op());
            let found = is_parallel(counted);
            let may_be_missed = !found && MemoryAccess::all_in(counted).iter().any(is_global);
            assert!(found == expected || may_be_missed, "seed {seed}");
            counts[usize::from(found)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn dependences_with_a_symbol_include_those_of_any_value() {
    for seed in KERNELS..KERNELS * 3 / 2 {
        let (module, n) = kernel(seed, false);
        let function = module.root().symbol("kernel").unwrap();
        for ((source, target), occur) in Trace::of(function, n).dependences() {
            let [source, target] = [source, target].map(|op| MemoryAccess::all_in(module.op(op).unwrap())[0]);
            let found = dependences(source, target);
            for (carrier, ranges) in occur.into_iter().filter(|_| source.writes || target.writes) {
                let distances = &found.iter().find(|it| it.carrier == carrier).expect("it is found").distances;
                let holds = |(it, (least, most)): (&Interval, _)| it.contains(least) && it.contains(most);
                assert!(distances.iter().zip(ranges).all(holds), "seed {seed}");
            }
        }
    }
}

#[test]
fn domains_and_relations_hold_what_runs_and_no_neighbour_of_it() {
    for seed in 0..KERNELS / 3 {
        let (module, n) = kernel(seed, false);
        let function = module.root().symbol("kernel").unwrap();
        let trace = Trace::of(function, n);
        for access in MemoryAccess::all_in(function) {
            let events = trace.events.iter().filter(|event| event.op == access.op.id());
            let counters = |event: &Event| event.turn.iter().map(|&(_, counter)| counter).collect::<Vec<_>>();
            let touched: HashSet<_> = events.clone().map(|event| (counters(event), event.element.clone())).collect();
            let points: HashSet<_> = events.clone().map(counters).collect();
            let (domain, relation) = (IterationDomain::of(access.op), AccessRelation::of(access).unwrap());
            for event in events.step_by(5) {
                for (axis, by) in (0..event.turn.len()).flat_map(|axis| [(axis, -1), (axis, 0), (axis, 1)]) {
                    let mut point = counters(event);
                    point[axis] += by;
                    assert_eq!(domain.contains(&point, &[n]), Some(points.contains(&point)), "seed {seed}");
                    let answer = relation.touches(&point, &[n], &event.element);
                    assert_eq!(answer, Some(touched.contains(&(point, event.element.clone()))), "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn regions_and_trip_counts_are_those_that_occur() {
    for seed in 0..KERNELS {
        let (module, n) = kernel(seed, true);
        let function = module.root().symbol("kernel").unwrap();
        let trace = Trace::of(function, n);
        for &(counted, trips) in &trace.trip_counts {
            let known = constant_trip_count(module.op(counted).unwrap().cast().unwrap());
            assert!(known.is_none_or(|known| known == trips), "seed {seed}");
        }
        let local = function.walk().find(|op| op.name() == "memref.alloc").unwrap().result_at(0);
        let mut expected = Vec::new();
        trace.events.iter().filter(|it| it.address.0 == local.id()).for_each(|it| widen(&mut expected, &it.element));
        assert_eq!(ends(&touched_region(function, local).unwrap_or_default()), expected, "seed {seed}");
    }
}
