//! `.tosa` files that are odd, damaged or hostile.

use mlirs_core::{Limits, ParseOptions, Source};
use mlirs_dialect_tosa::flatbuffer::{SerializeOptions, deserialize, serialize_with};
use mlirs_tests::tosa::{import, stored};
use mlirs_tests::{context, parse};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use Field::{Bytes, Integers, List, Number, Repeated, Table};

const FILES: [&str; 2] = ["mlirs.tosa", "tosa-translate.tosa"];

const ARGMAX: u64 = 1;
const CLAMP: u64 = 11;
const ABS: u64 = 32;
const CONST: u64 = 67;
const COND_IF: u64 = 70;
const VARIABLE_READ: u64 = 74;
const BOOL: u64 = 1;
const INT8: u64 = 3;

/// What a flatbuffer is made of. This writer shares nothing with the product's.
#[derive(Clone)]
enum Field {
    /// Eight bytes, so that it can be read at any width.
    Number(u64),
    Bytes(Vec<u8>),
    Integers(Vec<i32>),
    Table(Vec<(usize, Field)>),
    List(Vec<Field>),
    /// A list whose offsets all lead to one item.
    Repeated(usize, Box<Field>),
}

impl Field {
    fn with(self, slot: usize, field: Field) -> Field {
        let Table(mut fields) = self else { unreachable!() };
        fields.retain(|&(other, _)| other != slot);
        fields.push((slot, field));
        Table(fields)
    }

    /// Writes this at the end, and fills each of `places` with its offset.
    fn write(&self, file: &mut Vec<u8>, places: &[usize]) {
        let mut begin = |head: &[u8], count: usize, rest: &[u8]| {
            file.extend(head);
            let start = file.len();
            places.iter().for_each(|&at| file[at..at + 4].copy_from_slice(&((start - at) as u32).to_le_bytes()));
            file.extend([&(count as u32).to_le_bytes(), rest].concat());
            start + 4
        };
        match self {
            Number(number) => file[places[0]..][..8].copy_from_slice(&number.to_le_bytes()),
            Bytes(bytes) => _ = begin(&[], bytes.len(), &[bytes, &[0][..]].concat()),
            Integers(all) => {
                _ = begin(&[], all.len(), &all.iter().flat_map(|each| each.to_le_bytes()).collect::<Vec<_>>())
            }
            List(items) => {
                let first = begin(&[], items.len(), &vec![0; 4 * items.len()]);
                items.iter().enumerate().for_each(|(index, item)| item.write(file, &[first + 4 * index]));
            }
            Repeated(count, item) => {
                let first = begin(&[], *count, &vec![0; 4 * count]);
                item.write(file, &(0..*count).map(|index| first + 4 * index).collect::<Vec<_>>());
            }
            Table(fields) => {
                let mut layout = [0u16; 16];
                layout[..2].copy_from_slice(&[32, 4 + 8 * fields.len() as u16]);
                (0..).zip(fields).for_each(|(index, (slot, _))| layout[2 + slot] = 4 + 8 * index);
                let first = begin(layout.map(u16::to_le_bytes).as_flattened(), 32, &vec![0; 8 * fields.len()]);
                fields.iter().enumerate().for_each(|(index, (_, field))| field.write(file, &[first + 8 * index]));
            }
        }
    }

    fn into_file(self) -> Vec<u8> {
        let mut file = b"\0\0\0\0TOSA".to_vec();
        self.write(&mut file, &[0]);
        file
    }
}

fn text(text: &str) -> Field {
    Bytes(text.into())
}

fn names(names: &str) -> Field {
    List(names.split_whitespace().map(text).collect())
}

fn tensor(name: &str, element: u64, shape: &[i32]) -> Field {
    Table(vec![(0, text(name)), (1, Integers(shape.into())), (2, Number(element))])
}

fn operator(number: u64, attributes: Vec<(usize, Field)>, inputs: &str, outputs: &str) -> Field {
    Table(vec![
        (0, Number(number)),
        (1, Number(number)),
        (2, Table(attributes)),
        (3, names(inputs)),
        (4, names(outputs)),
    ])
}

fn block(name: &str, operators: Vec<Field>, tensors: Vec<Field>, inputs: &str, outputs: &str) -> Field {
    Table(vec![(0, text(name)), (1, List(operators)), (2, List(tensors)), (3, names(inputs)), (4, names(outputs))])
}

fn region(name: &str, blocks: Vec<Field>) -> Field {
    Table(vec![(0, text(name)), (1, List(blocks))])
}

fn version(major: u64, minor: u64) -> Field {
    Table(vec![(0, Number(major)), (1, Number(minor)), (2, Number(0)), (3, Number(0))])
}

/// With all its blocks in one region, as older writers have it.
fn model(blocks: Vec<Field>) -> Field {
    Table(vec![(0, version(1, 0)), (1, List(vec![region("main", blocks)]))])
}

/// From `x` to `y`.
fn one_step(operator: Field, y: Field) -> Field {
    model(vec![block("main", vec![operator], vec![tensor("x", INT8, &[2]), y], "x", "y")])
}

fn with_operator(operator: Field) -> Field {
    one_step(operator, tensor("y", INT8, &[2]))
}

fn with_constant(y: Field) -> Field {
    one_step(operator(CONST, vec![], "", "y"), y)
}

/// A block that runs `next` in both cases of a branch.
fn branching(name: &str, next: &str) -> Field {
    let branch = operator(COND_IF, vec![(0, text(next)), (1, text(next))], "c c", "");
    block(name, vec![branch], vec![tensor("c", BOOL, &[])], "c", "")
}

fn last_block(name: &str) -> Field {
    block(name, vec![], vec![tensor("c", BOOL, &[])], "c", "")
}

fn chain(length: usize) -> Field {
    let links = (0..length).map(|level| branching(&level.to_string(), &(level + 1).to_string()));
    model(links.chain([last_block(&length.to_string())]).collect())
}

fn outcomes(cases: Vec<(&str, Field)>) -> String {
    let outcome =
        |file: &[u8]| import(file).map_or_else(|errors| errors[0].message().into(), |model| model.to_string());
    cases.into_iter().map(|(name, model)| format!("// {name}\n{}\n", outcome(&model.into_file()).trim_end())).collect()
}

#[test]
fn what_other_writers_do_is_read() {
    let y = || tensor("y", INT8, &[2]);
    let variable = y().with(3, Bytes(vec![1, 2])).with(4, Number(1));
    let cases = vec![
        (
            "data by offset, here two letters of the identifier",
            with_constant(y().with(7, Number(4)).with(8, Number(2))),
        ),
        ("padded data", with_constant(y().with(3, Bytes(vec![1, 255, 0, 0, 0, 0, 0, 0])))),
        (
            "a shape as a tensor",
            one_step(operator(75, vec![], "", "y"), tensor("y", 10, &[1]).with(3, Bytes(vec![255; 8]))),
        ),
        ("no table of attributes", with_operator(Table(vec![(0, Number(ABS)), (3, names("x")), (4, names("y"))]))),
        (
            "no NaN mode for integers",
            with_operator(operator(CLAMP, vec![(0, Bytes(vec![255])), (1, Bytes(vec![6]))], "x", "y")),
        ),
        ("a variable that any operator gives", one_step(operator(ABS, vec![], "x", "y"), variable)),
        (
            "graphs that are blocks, and one that nothing runs",
            model(vec![branching("main", "a"), last_block("a"), last_block("b")]),
        ),
    ];
    insta::assert_snapshot!(outcomes(cases));
}

#[test]
fn each_fault_is_named() {
    let (y, abs) = (|| tensor("y", INT8, &[2]), |inputs, outputs| operator(ABS, vec![], inputs, outputs));
    let valid = || with_operator(abs("x", "y"));
    let variable = |name, shape| tensor(name, INT8, shape).with(4, Number(1)).with(6, text("v"));
    let cases = vec![
        ("no version", Table(vec![])),
        ("an old version", valid().with(0, version(0, 80))),
        ("a later version", valid().with(0, version(2, 0))),
        ("a later feature", valid().with(3, Table(vec![(1, Number(1 << 9))]))),
        ("no graph", model(vec![])),
        ("one name twice", valid().with(1, Repeated(2, region("main", vec![last_block("main")]).into()))),
        ("an unknown operator", with_operator(operator(200, vec![], "x", "y"))),
        ("an unknown attribute", with_operator(operator(ABS, vec![(0, Number(1))], "x", "y"))),
        ("another's attributes", with_operator(operator(ARGMAX, vec![], "x", "y").with(1, Number(ABS)))),
        ("an unknown case", with_operator(operator(ARGMAX, vec![(1, Number(9))], "x", "y"))),
        ("no bound", with_operator(operator(CLAMP, vec![], "x", "y"))),
        ("too many inputs", with_operator(abs("x x", "y"))),
        ("an unknown tensor", with_operator(abs("\u{1b}z", "y"))),
        ("a cycle of tensors", with_operator(abs("y", "y"))),
        ("an input as an output", with_operator(abs("x", "x"))),
        ("two declarations", one_step(abs("x", "x"), tensor("x", BOOL, &[]))),
        ("no variable", with_operator(operator(VARIABLE_READ, vec![], "", "y"))),
        ("two variables", model(vec![block("main", vec![], vec![variable("a", &[1]), variable("b", &[2])], "", "")])),
        ("an unknown element type", with_constant(tensor("y", 99, &[2]))),
        ("block scales", with_constant(y().with(9, Number(16)))),
        ("a negative size", with_constant(tensor("y", INT8, &[-2]))),
        ("a huge rank", with_constant(tensor("y", INT8, &[1; 2000]))),
        ("a large shape", with_constant(tensor("y", INT8, &[i32::MAX; 2]))),
        ("a huge shape", with_constant(tensor("y", INT8, &[i32::MAX; 6]))),
        ("an open size", with_constant(tensor("y", INT8, &[-1]))),
        ("too much data", with_constant(y().with(3, Bytes(vec![1; 16])))),
        ("data past the end", with_constant(y().with(7, Number(u64::MAX)).with(8, Number(2)))),
        ("a missing graph", model(vec![branching("main", "gone")])),
        ("a cycle of graphs", model(vec![branching("main", "a"), branching("a", "main")])),
    ];
    insta::assert_snapshot!(outcomes(cases));
}

#[test]
fn sharing_and_nesting_have_limits() {
    let refusal = |model: Field, change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        limits.expanded_size = 1 << 16;
        change(&mut limits);
        let options = ParseOptions::default().limits(limits);
        deserialize(&context(), &Source::new("hostile", &model.into_file()), &options)
            .map(drop)
            .unwrap_err()
            .to_string()
    };
    let many = |item: Field| Repeated(2000, item.into());
    let (long, y) = ("n".repeat(2000), tensor("y", INT8, &[2000]).with(3, Bytes(vec![1; 2000])));
    let long_inputs = many(operator(69, vec![], "", "").with(3, many(text(&long))));
    let hostile = [
        chain(60),
        model(vec![]).with(1, List(vec![region("main", vec![]).with(1, many(last_block(&long)))])),
        model(vec![block("main", vec![], vec![tensor(&long, BOOL, &[])], &long, "").with(1, long_inputs)]),
        model(vec![block("main", vec![], vec![], "", "").with(2, many(y.clone()))]),
    ];
    for model in hostile {
        assert!(refusal(model, |_| {}).contains("past the expanded size limit"));
    }
    assert!(refusal(chain(3000), |_| {}).contains("past the nesting limit of 2048 levels"));
    assert!(refusal(with_constant(y), |limits| limits.elements_bytes = 1999).contains("past the elements limit"));
}

/// What is accepted prints as text that reads back, and so does any file that is written from it.
fn check_damaged(file: &[u8]) -> Result<(), TestCaseError> {
    let Ok(module) = import(file) else { return Ok(()) };
    let text = module.to_string();
    prop_assert_eq!(&parse(&Source::new("printed", text.as_bytes()))?.to_string(), &text);
    if let Ok(written) = serialize_with(&module, &SerializeOptions::default().lenient(true)) {
        import(written.bytes())?;
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_file_that_is_cut_short_is_refused(name in select(&FILES[..]), end in any::<Index>()) {
        let file = stored(name);
        // Its last bytes may be padding.
        let cut = &file[..8 + end.index(file.len() - 16)];
        let errors = import(cut).map(drop).unwrap_err();
        prop_assert!(errors[0].message().contains("the file is cut short or damaged"), "{errors}");
    }

    #[test]
    fn flipped_bytes_are_survived(name in select(&FILES[..]), changes in vec((any::<Index>(), 1..=u8::MAX), 1..3)) {
        let mut file = stored(name);
        changes.into_iter().for_each(|(place, bits)| *place.get_mut(&mut file) ^= bits);
        check_damaged(&file)?;
    }

    /// A small number is often a count, a type or an operator, which gets further than a random one.
    #[test]
    fn small_numbers_are_survived(name in select(&FILES[..]), changes in vec((any::<Index>(), -2..104), 1..3)) {
        let mut file = stored(name);
        let words = file.as_chunks_mut::<4>().0;
        changes.into_iter().for_each(|(place, number)| *place.get_mut(words) = i32::to_le_bytes(number));
        check_damaged(&file)?;
    }
}
