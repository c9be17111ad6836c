//! The `translate` tool: between MLIR and SPIR-V binaries or `.tosa` files.

use std::process::ExitCode;

use clap::{ArgGroup, Command};
use mlirs_core::{Context, Diagnostic, Diagnostics, Module, Operation, Result, Source};
use mlirs_dialect_spirv::ModuleOp;
use mlirs_dialect_spirv::binary::{DeserializeOptions, SerializeOptions, deserialize, serialize_with};
use mlirs_dialect_tosa::flatbuffer;

use crate::driver;
use crate::flags::{self, Flags, switch, with_value};
use crate::output::Output;

const SERIALIZE: &str = "serialize-spirv";
const DESERIALIZE: &str = "deserialize-spirv";
const ROUND_TRIP: &str = "test-spirv-roundtrip";
const PICK: &str = "spirv-module";
const STRUCTURIZE: &str = "spirv-structurize-control-flow";
const SERIALIZE_TOSA: &str = "serialize-tosa";
const DESERIALIZE_TOSA: &str = "deserialize-tosa";
const TOSA_FUNCTION: &str = "tosa-function";

/// Runs `mlirs-translate` on the process's arguments.
pub fn translate_main() -> ExitCode {
    let flags = Flags::parse(command());
    let translate = Translate { flags: &flags, context: crate::all_dialects() };
    driver::run(&flags, &|source, output, diagnostics| match translate.run(source, diagnostics) {
        Ok(translated) => translate.write(&translated, output).map(|()| None),
        Err(all) => {
            diagnostics.extend(all);
            Ok(None)
        }
    })
}

fn command() -> Command {
    let translation = |name, help| clap::Arg::new(name).long(name).help(help).action(clap::ArgAction::SetTrue);
    let translations = [SERIALIZE, DESERIALIZE, ROUND_TRIP, SERIALIZE_TOSA, DESERIALIZE_TOSA];
    flags::command("mlirs-translate", "Turns MLIR into a SPIR-V binary or a .tosa file, and back.")
        .mut_arg("output-split-marker", |marker| marker.default_value("").hide_default_value(true))
        .next_help_heading("Translations, of which one must be chosen")
        .args([
            translation(SERIALIZE, "Write the binary of a spirv.module, wherever in the input that is"),
            translation(DESERIALIZE, "Print the spirv.module of a binary"),
            translation(ROUND_TRIP, "Do one and then the other"),
            translation(SERIALIZE_TOSA, "Write the .tosa file of a TOSA model"),
            translation(DESERIALIZE_TOSA, "Print the model of a .tosa file"),
        ])
        .group(ArgGroup::new("translation").args(translations).required(true))
        .next_help_heading("SPIR-V")
        .args([
            with_value(PICK, "NAME", "Which spirv.module to write, if there are several"),
            switch(STRUCTURIZE, "Make selections and loops; with =false, a function is plain blocks")
                .default_value("true"),
        ])
        .next_help_heading("TOSA")
        .arg(with_value(TOSA_FUNCTION, "NAME", "Which function to write, if there are several"))
}

struct Translate<'a> {
    flags: &'a Flags,
    context: Context,
}

enum Translated {
    Binary(Vec<u8>),
    Module(Box<Module>),
}

impl Translate<'_> {
    fn run(&self, source: &Source<'_>, warnings: &mut Vec<Diagnostic>) -> Result<Translated, Diagnostics> {
        if self.flags.is_on(DESERIALIZE) {
            return self.import(source, warnings);
        }
        if self.flags.is_on(DESERIALIZE_TOSA) {
            let module = flatbuffer::deserialize(&self.context, source, &self.flags.parse_options())?;
            warnings.extend_from_slice(module.warnings());
            return Ok(Translated::Module(Box::new(module)));
        }
        let file = self.context.parse(source, &self.flags.parse_options())?;
        warnings.extend_from_slice(file.warnings());
        if self.flags.is_on(SERIALIZE_TOSA) {
            return self.export_tosa(&file, warnings);
        }
        let module = pick(&file, self.flags.text(PICK)).map_err(|error| source.place(error, source.range().start))?;
        let binary = serialize_with(module, &SerializeOptions::default().lenient(self.flags.is_on("lenient")))?;
        warnings.extend_from_slice(binary.warnings());
        let binary: Vec<u8> = binary.words().iter().flat_map(|word| word.to_le_bytes()).collect();
        match self.flags.is_on(ROUND_TRIP) {
            true => self.import(&Source::new(&source.name().to_string(), &binary), &mut Vec::new()),
            false => Ok(Translated::Binary(binary)),
        }
    }

    fn import(&self, source: &Source<'_>, warnings: &mut Vec<Diagnostic>) -> Result<Translated, Diagnostics> {
        let options = DeserializeOptions::default().parse_options(self.flags.parse_options());
        let module =
            deserialize(&self.context, source, &options.structurize_control_flow(self.flags.is_on(STRUCTURIZE)))?;
        warnings.extend_from_slice(module.warnings());
        Ok(Translated::Module(Box::new(module)))
    }

    fn export_tosa(&self, file: &Module, warnings: &mut Vec<Diagnostic>) -> Result<Translated, Diagnostics> {
        let mut options = flatbuffer::SerializeOptions::default().lenient(self.flags.is_on("lenient"));
        if let Some(name) = self.flags.text(TOSA_FUNCTION) {
            options = options.function(name.strip_prefix('@').unwrap_or(name));
        }
        let written = flatbuffer::serialize_with(file, &options)?;
        warnings.extend_from_slice(written.warnings());
        Ok(Translated::Binary(written.into_bytes()))
    }

    fn write(&self, translated: &Translated, output: &mut Output) -> Result<()> {
        match translated {
            Translated::Binary(bytes) => output.write_binary(self.flags.is_on("force"), |sink| sink.write_all(bytes)),
            Translated::Module(module) => output.write(|sink| module.print(sink, &self.flags.print_options())),
        }
    }
}

/// The `spirv.module` of this name, or the only one.
fn pick<'m>(file: &'m Module, name: Option<&str>) -> Result<ModuleOp<'m>> {
    const MOST_LISTED: usize = 20;
    let all: Vec<_> = file.walk().filter_map(Operation::cast::<ModuleOp>).collect();
    let name = name.map(|name| name.strip_prefix('@').unwrap_or(name));
    let chosen: Vec<_> =
        all.iter().filter(|module| name.is_none_or(|name| module.sym_name() == Some(name.as_bytes()))).collect();
    let error = match (&chosen[..], name) {
        ([only], _) => return Ok(**only),
        ([], None) => return Err(Diagnostic::error("there is no 'spirv.module' to serialize")),
        ([], Some(name)) => Diagnostic::error(format_args!("there is no 'spirv.module' called @{name}")),
        ([_, second, ..], None) => {
            second.emit_error(format_args!("there are {} 'spirv.module' ops; choose one with --{PICK}=NAME", all.len()))
        }
        ([_, second, ..], Some(name)) => {
            second.emit_error(format_args!("there is more than one 'spirv.module' called @{name}"))
        }
    };
    let names = all.iter().filter_map(|module| module.sym_name()).map(|name| format!("@{}", name.escape_ascii()));
    Err(match names.take(MOST_LISTED).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => {
            error.with_note("a module gets a name as in: spirv.module @kernel Logical GLSL450")
        }
        names => error.with_note(format_args!("the names are {names}")),
    })
}
