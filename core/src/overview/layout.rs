//! Laying a summary out for people: a line for each fact, and tables.

use std::fmt::{self, Formatter};

use super::{Fact, Record, printable};

const STEP: usize = 2;
/// A longer cell pushes the rest of its row aside, so that one huge type does not widen every row.
const WIDEST_COLUMN: usize = 60;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_record(f, self, "", 0)
    }
}

/// The first line has `bullet` at the end of its indentation.
fn write_record(f: &mut Formatter<'_>, record: &Record, mut bullet: &str, indent: usize) -> fmt::Result {
    for (name, fact) in record.iter() {
        write!(f, "{:>indent$}{}:", std::mem::take(&mut bullet), label(name))?;
        match in_one_line(fact) {
            Some(line) => writeln!(f, " {line}")?,
            None => {
                writeln!(f)?;
                write_block(f, fact, indent + STEP)?;
            }
        }
    }
    Ok(())
}

fn write_block(f: &mut Formatter<'_>, fact: &Fact, indent: usize) -> fmt::Result {
    match fact {
        Fact::Record(record) => write_record(f, record, "", indent),
        Fact::List(items) => match table(items) {
            Some(columns) => write_table(f, &columns, indent),
            None => items.iter().try_for_each(|item| match item {
                Fact::Record(record) => write_record(f, record, "- ", indent + STEP),
                other => write_block(f, other, indent),
            }),
        },
        other => writeln!(f, "{:indent$}{}", "", in_one_line(other).unwrap_or_default()),
    }
}

struct Column {
    name: &'static str,
    /// The heading, and then one for each row.
    cells: Vec<String>,
    has_numbers: bool,
}

/// `None` unless all `items` are records whose facts each fit in a line.
fn table(items: &[Fact]) -> Option<Vec<Column>> {
    let mut columns: Vec<Column> = Vec::new();
    for (row, item) in (1..).zip(items) {
        let Fact::Record(record) = item else { return None };
        let mut next = 0;
        for (name, fact) in record.iter() {
            let position = columns.iter().position(|column| column.name == name).unwrap_or_else(|| {
                let mut cells = vec![String::new(); 1 + items.len()];
                cells[0] = label(name);
                columns.insert(next, Column { name, cells, has_numbers: false });
                next
            });
            let is_blank = matches!(fact, Fact::List(items) if items.is_empty());
            columns[position].cells[row] = if is_blank { String::new() } else { in_one_line(fact)? };
            columns[position].has_numbers |= matches!(fact, Fact::Number(_) | Fact::Bytes(_));
            next = position + 1;
        }
    }
    Some(columns)
}

fn write_table(f: &mut Formatter<'_>, columns: &[Column], indent: usize) -> fmt::Result {
    let width_of = |column: &Column| {
        let lengths = column.cells.iter().map(|cell| cell.chars().count());
        lengths.filter(|&length| length <= WIDEST_COLUMN).max().unwrap_or(0)
    };
    let widths: Vec<usize> = columns.iter().map(width_of).collect();
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        let padded = |(column, &width): (&Column, &usize)| match column.has_numbers {
            true => format!("{:>width$}", column.cells[row]),
            false => format!("{:width$}", column.cells[row]),
        };
        let cells: Vec<String> = columns.iter().zip(&widths).map(padded).collect();
        writeln!(f, "{:indent$}{}", "", cells.join("  ").trim_end())?;
    }
    Ok(())
}

/// `None` for what holds a record.
fn in_one_line(fact: &Fact) -> Option<String> {
    Some(match fact {
        Fact::Unknown => "?".to_owned(),
        Fact::Flag(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
        Fact::Number(number) => with_commas(*number),
        Fact::Bytes(bytes) => with_unit(*bytes),
        Fact::Text(text) => printable(text),
        Fact::List(items) if items.is_empty() => "none".to_owned(),
        Fact::List(items) => items.iter().map(in_one_line).collect::<Option<Vec<_>>>()?.join(", "),
        Fact::Record(_) => return None,
    })
}

fn label(name: &str) -> String {
    name.replace('_', " ")
}

/// Short numbers stand in lists, where a comma would mislead.
fn with_commas(number: u64) -> String {
    let digits = number.to_string();
    if digits.len() <= 4 {
        return digits;
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

fn with_unit(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    match bytes.checked_ilog(1024).unwrap_or(0) {
        0 => format!("{bytes} B"),
        power => format!("{:.1} {}", bytes as f64 / 1024u64.pow(power) as f64, UNITS[power as usize]),
    }
}
