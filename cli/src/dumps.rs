//! `--mlir-print-ir-before` and its kin, which show the IR on standard error as passes run.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction};
use mlirs_core::passes::{PassRun, PassStage};
use mlirs_core::{Context, Operation, PassDefinition};

use crate::flags::{Flags, switch, with_value};

const BEFORE: &str = "mlir-print-ir-before";
const BEFORE_ALL: &str = "mlir-print-ir-before-all";
const AFTER: &str = "mlir-print-ir-after";
const AFTER_ALL: &str = "mlir-print-ir-after-all";

pub(crate) fn flags(context: &Context) -> [Arg; 4] {
    let of_passes = |name, help| {
        let passes = PossibleValuesParser::new(context.passes().map(PassDefinition::name));
        let flag = with_value(name, "PASS,...", help).value_delimiter(',').action(ArgAction::Append);
        flag.value_parser(passes).hide_possible_values(true)
    };
    [
        of_passes(BEFORE, "Print the IR to standard error before these passes"),
        of_passes(AFTER, "The same after them"),
        switch(BEFORE_ALL, "The same before each pass"),
        switch(AFTER_ALL, "The same after each pass"),
    ]
}

/// Prints the ops of `run`, if the flags ask for that.
pub(crate) fn dump(flags: &Flags, run: &PassRun<'_>) -> io::Result<()> {
    let (chosen, all, when) = match run.stage {
        PassStage::Before => (BEFORE, BEFORE_ALL, "Before"),
        _ => (AFTER, AFTER_ALL, "After"),
    };
    if !flags.is_on(all) && !flags.0.get_many::<String>(chosen).into_iter().flatten().any(|name| name == run.name) {
        return Ok(());
    }
    let outcome = if run.stage == PassStage::Failed { " Failed" } else { "" };
    let (mut sink, options) = (io::stderr().lock(), flags.print_options());
    for root in run.roots {
        writeln!(sink, "// -----// IR Dump {when} {}{outcome} ({}) //----- //", run.title, run.name)?;
        match root.parent_op() {
            Some(_) => writeln!(sink, "{}\n", root.to_text(&options))?,
            None => root.module().print(&mut sink, &options).and_then(|()| sink.write_all(b"\n\n"))?,
        }
    }
    Ok(())
}
