//! Reading and writing modules.

use std::path::{Path, PathBuf};

use mlirs_core::{Diagnostic, Module, Operation, ParseOptions, PrintOptions, Source};
use mlirs_dialect_spirv::{ModuleOp, binary};
use mlirs_dialect_tosa::flatbuffer;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::CONTEXT;
use crate::errors::{Failure, Outcome, warn};
use crate::module::PyIrModule;
use crate::shared::{Shared, detached, on_pool};

#[derive(FromPyObject)]
pub(crate) enum Content {
    #[pyo3(annotation = "str")]
    Text(PyBackedStr),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

/// Reads and verifies a file: MLIR text or bytecode, a `.tosa` file or a SPIR-V binary.
///
/// `strict` makes warnings errors. `allow_unregistered` passes generic ops of other dialects through. `release` says
/// which MLIR wrote the file, which is otherwise told from it.
#[pyfunction]
#[pyo3(signature = (path, *, strict = false, allow_unregistered = false, release = None))]
pub(crate) fn load(
    py: Python<'_>,
    path: PathBuf,
    strict: bool,
    allow_unregistered: bool,
    release: Option<u32>,
) -> PyResult<PyIrModule> {
    let options = options(strict, allow_unregistered, release);
    read(py, || Ok(mlirs::host::with_file(as_file(&path), |source| CONTEXT.parse(source, &options))??))
}

/// As `load`, from the content of a file.
#[pyfunction]
#[pyo3(signature = (content, *, strict = false, allow_unregistered = false, release = None))]
pub(crate) fn parse(
    py: Python<'_>,
    content: Content,
    strict: bool,
    allow_unregistered: bool,
    release: Option<u32>,
) -> PyResult<PyIrModule> {
    let bytes: &[u8] = match &content {
        Content::Text(text) => text.as_bytes(),
        Content::Bytes(bytes) => bytes,
    };
    read(py, || Ok(CONTEXT.parse(&Source::new("<string>", bytes), &options(strict, allow_unregistered, release))?))
}

fn options(strict: bool, allow_unregistered: bool, release: Option<u32>) -> ParseOptions {
    ParseOptions::default().strict(strict).allow_unregistered_dialects(allow_unregistered).input_release(release)
}

fn read(py: Python<'_>, read: impl FnOnce() -> Outcome<Module> + Send) -> PyResult<PyIrModule> {
    let module = detached(py, || on_pool(read))?;
    warn(py, module.warnings())?;
    Ok(PyIrModule(Shared::new(module)))
}

/// To the tools, `-` is a standard stream.
fn as_file(path: &Path) -> &Path {
    if path == "-" { Path::new("./-") } else { path }
}

pub(crate) struct Saving<'a> {
    pub(crate) path: &'a Path,
    pub(crate) format: Option<&'a str>,
    pub(crate) symbol: Option<&'a str>,
    pub(crate) release: Option<u32>,
    pub(crate) debug_info: bool,
    pub(crate) lenient: bool,
}

impl Saving<'_> {
    /// Returns the warnings.
    pub(crate) fn save(&self, module: &Module) -> Outcome<Vec<Diagnostic>> {
        ensure_valid(module)?;
        let suffix = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let by_suffix = Some(suffix.as_str()).filter(|suffix| ["mlirbc", "tosa", "spv"].contains(suffix));
        let format = self.format.or(by_suffix).unwrap_or("mlir");
        let (bytes, warnings) = match format {
            "mlir" | "mlirbc" if self.symbol.is_some() => {
                return Err(Failure::new("only a .tosa or .spv file holds a single symbol"));
            }
            "mlir" | "mlirbc" => return self.save_mlir(module, format == "mlirbc"),
            "tosa" | "spv" if self.release.is_some() => return Err(Failure::new("only an MLIR file has a release")),
            "tosa" => self.to_tosa(module)?,
            "spv" => self.to_spirv(module)?,
            other => {
                return Err(Failure::new(format_args!("the formats are mlir, mlirbc, tosa and spv, not {other:?}")));
            }
        };
        mlirs::host::write_file(as_file(self.path), |sink| sink.write_all(&bytes))?;
        Ok(warnings)
    }

    fn save_mlir(&self, module: &Module, is_bytecode: bool) -> Outcome<Vec<Diagnostic>> {
        let (release, warning) = match self.release {
            Some(release) => (module.for_release(release)?, None),
            None => module.for_default_release()?,
        };
        mlirs::host::write_file(as_file(self.path), |mut sink| match is_bytecode {
            true => release.write_bytecode(&mut sink),
            false => release.print(sink, &PrintOptions::default().debug_info(self.debug_info)),
        })?;
        Ok(Vec::from_iter(warning))
    }

    fn to_tosa(&self, module: &Module) -> Outcome<(Vec<u8>, Vec<Diagnostic>)> {
        let mut options = flatbuffer::SerializeOptions::default().lenient(self.lenient);
        if let Some(name) = self.symbol {
            options = options.function(name);
        }
        let written = flatbuffer::serialize_with(module, &options)?;
        let warnings = written.warnings().to_vec();
        Ok((written.into_bytes(), warnings))
    }

    fn to_spirv(&self, module: &Module) -> Outcome<(Vec<u8>, Vec<Diagnostic>)> {
        let is_chosen =
            |shader: &ModuleOp<'_>| self.symbol.is_none_or(|name| shader.sym_name() == Some(name.as_bytes()));
        let shaders: Vec<_> = module.walk().filter_map(Operation::cast).filter(is_chosen).collect();
        let [shader] = shaders[..] else {
            let count = shaders.len();
            return Err(Failure::new(format_args!("a binary holds one 'spirv.module', not {count}; symbol= names it")));
        };
        let binary = binary::serialize_with(shader, &binary::SerializeOptions::default().lenient(self.lenient))?;
        Ok((binary.words().iter().flat_map(|word| word.to_le_bytes()).collect(), binary.warnings().to_vec()))
    }
}

/// Edits may have left it invalid.
pub(crate) fn ensure_valid(module: &Module) -> Outcome<()> {
    if !module.is_verified() {
        module.verify()?;
    }
    Ok(())
}
