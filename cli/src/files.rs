//! Reading the input, and writing the output without ever leaving half of it.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use memmap2::MmapOptions;
use mlirs_core::{Diagnostic, Result};
use tempfile::NamedTempFile;

/// The name of standard input, and of standard output.
pub(crate) const STANDARD: &str = "-";
/// Below this, reading is quicker than mapping.
const SMALLEST_MAPPED: u64 = 256 << 10;
/// The kernel follows no longer chain either.
const MOST_LINKS: usize = 40;

/// The name and bytes of an input.
pub(crate) struct Input {
    pub(crate) name: String,
    bytes: Box<dyn AsRef<[u8]>>,
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = if path == STANDARD { "<stdin>".to_owned() } else { path.display().to_string() };
        match read(path) {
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

fn read(path: &Path) -> io::Result<Box<dyn AsRef<[u8]>>> {
    let mut bytes = Vec::new();
    if path == STANDARD {
        io::stdin().read_to_end(&mut bytes)?;
        return Ok(Box::new(bytes));
    }
    let mut file = File::open(path)?;
    if file.metadata()?.len() >= SMALLEST_MAPPED {
        // SAFETY: as with any compiler, the file must not be written while it is read. Our own output replaces a
        // file by renaming another over it, which leaves the mapping as it is.
        #[allow(unsafe_code)]
        return Ok(Box::new(unsafe { MmapOptions::new().populate().map(&file) }?));
    }
    file.read_to_end(&mut bytes)?;
    Ok(Box::new(bytes))
}

/// Where the result goes. Dropping it without [`commit`](Self::commit) leaves a regular file as it was.
pub(crate) struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Standard(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    InPlace(File),
    /// A file beside the target, and the target.
    Beside(NamedTempFile, PathBuf),
}

impl Output {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), sink })
    }

    pub(crate) fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let sink: &mut dyn Write = match &mut self.sink {
            Sink::Standard(stdout) => stdout,
            Sink::InPlace(file) => file,
            Sink::Beside(file, _) => file.as_file_mut(),
        };
        match write(sink).and_then(|()| sink.flush()) {
            // The reader has seen enough, as `head` does.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_write(&self.path, &error)),
            _ => Ok(()),
        }
    }

    /// As [`write`](Self::write), but not to a terminal unless that `is_forced`.
    pub(crate) fn write_binary(
        &mut self,
        is_forced: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let is_terminal = match &self.sink {
            Sink::Standard(stdout) => stdout.is_terminal(),
            Sink::InPlace(file) => file.is_terminal(),
            Sink::Beside(..) => false,
        };
        if is_terminal && !is_forced {
            return Err(Diagnostic::error(
                "a binary is not written to a terminal: name a file with -o, or force it with -f",
            ));
        }
        self.write(write)
    }

    pub(crate) fn commit(self) -> Result<()> {
        match self.sink {
            Sink::Beside(file, target) => {
                file.persist(target).map(drop).map_err(|failure| cannot_write(&self.path, &failure.error))
            }
            _ => Ok(()),
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path == STANDARD {
            // `Stdout` would search all that it is given for line breaks.
            #[cfg(unix)]
            if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
                return Ok(Self::InPlace(descriptor.into()));
            }
            return Ok(Self::Standard(io::stdout()));
        }
        // Opening it also finds out whether we may write it, which a rename would not ask.
        let existing = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::InPlace(file)),
            Ok(file) => Some(file.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new().prefix(".mlirs").make_in(folder, |name| File::create_new(name))?;
        existing.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        Ok(Self::Beside(file, target))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let name = if path == STANDARD { "the output".to_owned() } else { format!("'{}'", path.display()) };
    Diagnostic::error(format_args!("cannot write {name}: {error}"))
}
