//! Reading the input. It is copied, not mapped, since another process may write to it at any time.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use mlirs_core::{Diagnostic, Result};

use crate::flags::STANDARD;

type Bytes = Box<dyn AsRef<[u8]>>;

/// The name and bytes of an input.
pub(crate) struct Input {
    pub(crate) name: String,
    bytes: Bytes,
}

impl Input {
    /// `threads` is the most to use, or 0 for one on each core.
    pub(crate) fn open(path: &Path, threads: usize) -> Result<Self> {
        let name = if path == STANDARD { "<stdin>".to_owned() } else { path.display().to_string() };
        let bytes = if path == STANDARD { read_stream(io::stdin()) } else { read_file(path, threads) };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(error) => Err(Diagnostic::error(match error.kind() {
                _ if path.is_dir() => format!("'{name}' is a folder, not a file"),
                io::ErrorKind::NotFound => format!("there is no file '{name}'"),
                _ => format!("cannot read '{name}': {error}"),
            })),
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}

fn read_stream(mut stream: impl Read) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(Box::new(bytes))
}

fn read_file(path: &Path, threads: usize) -> io::Result<Bytes> {
    let file = File::open(path)?;
    let before = file.metadata()?;
    if !before.is_file() {
        return read_stream(file);
    }
    let bytes = read_whole(&file, before.len(), threads);
    let version = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
    if version(&file.metadata()?) != version(&before) {
        return Err(io::Error::other("it changed while it was being read"));
    }
    bytes
}

/// Most of the time goes to fresh pages, so a large file gets huge ones, and several threads fill them.
#[cfg(target_os = "linux")]
fn read_whole(file: &File, length: u64, threads: usize) -> io::Result<Bytes> {
    use std::os::unix::fs::FileExt;
    use std::sync::OnceLock;

    const HUGE_PAGE: usize = 2 << 20;
    /// More would only wait for the memory.
    const MOST_THREADS: usize = 4;

    let length = usize::try_from(length).map_err(io::Error::other)?;
    if length < 2 * HUGE_PAGE {
        return read_stream(file);
    }
    let mut memory = memmap2::MmapMut::map_anon(length)?;
    // Plain pages will do too.
    let _ = memory.advise(memmap2::Advice::HugePage);
    let pieces = memory.chunks_mut(HUGE_PAGE).enumerate();
    let failure = OnceLock::new();
    let fill = |(number, piece): (usize, &mut [u8])| {
        file.read_exact_at(piece, (number * HUGE_PAGE) as u64).map_err(|error| failure.set(error)).is_ok()
    };
    mlirs_core::__private::on_threads(pieces, if threads == 0 { MOST_THREADS } else { threads }, fill);
    failure.into_inner().map_or(Ok(Box::new(memory)), Err)
}

#[cfg(not(target_os = "linux"))]
fn read_whole(file: &File, _: u64, _: usize) -> io::Result<Bytes> {
    read_stream(file)
}
