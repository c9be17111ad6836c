//! Writing the output without ever leaving half of it.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use mlirs_core::{Diagnostic, Result};

use crate::flags::STANDARD;
use crate::staging::{Staged, uninterrupted};

/// The kernel follows no longer chain either.
const MOST_LINKS: usize = 40;

/// Where the result goes. Dropping it without [`commit`](Self::commit) leaves a regular file as it was.
pub(crate) struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Standard(io::Stdout),
    /// A device, a pipe, or whatever a descriptor stands for.
    InPlace(File),
    Staged(Staged),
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
            Sink::Staged(staged) => &mut staged.content,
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
            Sink::Staged(_) => false,
        };
        if is_terminal && !is_forced {
            return Err(Diagnostic::error(
                "a binary is not written to a terminal: name a file with -o, or force it with -f",
            ));
        }
        self.write(write)
    }

    /// As [`commit`](Self::commit), with signals held back. That takes over their handlers for good.
    pub(crate) fn commit_uninterrupted(self) -> Result<()> {
        if matches!(self.sink, Sink::Staged(_)) { uninterrupted(|| self.commit()) } else { Ok(()) }
    }

    pub(crate) fn commit(self) -> Result<()> {
        match self.sink {
            Sink::Staged(staged) => staged.commit().map_err(|error| cannot_write(&self.path, &error)),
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
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let chain: Vec<_> = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect();
        if let Some(file) = chain.iter().find_map(|link| open_descriptor(link)) {
            return file.map(Self::InPlace);
        }
        // Opening it also finds out whether we may write it, which a rename would not ask.
        let existing = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::InPlace(file)),
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Staged::new(chain.into_iter().next_back().unwrap_or_default(), existing).map(Self::Staged)
    }
}

/// What a path such as `/dev/fd/3` stands for. Whoever opened that descriptor goes on using it, so the file behind it
/// is neither replaced nor written from its start.
#[cfg(unix)]
fn open_descriptor(path: &Path) -> Option<io::Result<File>> {
    let number = path.file_name()?.to_str()?.parse::<std::os::fd::RawFd>().ok()?;
    let folder = crate::staging::folder_of(path).canonicalize().ok().filter(|folder| folder.ends_with("fd"))?;
    if Path::new("/dev/fd").canonicalize().is_ok_and(|own| own == folder) && path.exists() {
        // SAFETY: the descriptor is open, as its entry shows, and no other thread runs that could close it.
        #[allow(unsafe_code)]
        let descriptor = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
        return Some(descriptor.try_clone_to_owned().map(File::from));
    }
    folder.starts_with("/proc").then(|| File::options().append(true).open(path))
}

#[cfg(not(unix))]
fn open_descriptor(_: &Path) -> Option<io::Result<File>> {
    None
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let name = if path == STANDARD { "the output".to_owned() } else { format!("'{}'", path.display()) };
    Diagnostic::error(format_args!("cannot write {name}: {error}"))
}
