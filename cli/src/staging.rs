//! Changing a regular file only once its whole new content is at hand.
//!
//! The content gathers in a file that has no name, so nothing is left behind however the process ends.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) struct Staged {
    pub(crate) content: File,
    /// With its links followed.
    path: PathBuf,
    /// The file that is there, open for writing.
    existing: Option<File>,
}

impl Staged {
    pub(crate) fn new(path: PathBuf, existing: Option<File>) -> io::Result<Self> {
        let content = match tempfile::tempfile_in(folder_of(&path)) {
            // A file can be writable in a folder that is not.
            Err(error) if existing.is_some() => tempfile::tempfile().map_err(|_| error)?,
            other => other?,
        };
        Ok(Self { content, path, existing })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.take_place().or_else(|_| self.copy_into_place())
    }

    fn copy_into_place(mut self) -> io::Result<()> {
        match self.existing {
            Some(mut existing) => overwrite(&mut existing, &mut self.content),
            None => overwrite(&mut File::create(&self.path)?, &mut self.content).inspect_err(|_| {
                let _ = fs::remove_file(&self.path);
            }),
        }
    }

    /// Gives the content the file's name in one step, unless anything but its bytes would change by that.
    #[cfg(target_os = "linux")]
    fn take_place(&self) -> io::Result<()> {
        use std::os::fd::AsRawFd;
        use std::os::unix::fs::{MetadataExt, fchown};

        use rustix::fs::{AtFlags, CWD, flistxattr, linkat};

        if let Some(existing) = &self.existing {
            let old = existing.metadata()?;
            let has_attributes = |file| flistxattr(file, &mut [0u8; 0][..]).is_ok_and(|length| length > 0);
            if old.nlink() != 1 || has_attributes(existing) || has_attributes(&self.content) {
                return Err(io::ErrorKind::Unsupported.into());
            }
            fchown(&self.content, Some(old.uid()), Some(old.gid()))?;
            self.content.set_permissions(old.permissions())?;
        }
        let nameless = format!("/proc/self/fd/{}", self.content.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &nameless, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        let named = tempfile::Builder::new().prefix(".mlirs").make_in(folder_of(&self.path), link)?;
        named.persist(&self.path).map_err(|failure| failure.error)
    }

    #[cfg(not(target_os = "linux"))]
    fn take_place(&self) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes first what lies past the old end, so that a full disk shows before any old byte is lost.
fn overwrite(target: &mut File, content: &mut File) -> io::Result<()> {
    let (old_length, new_length) = (target.metadata()?.len(), content.metadata()?.len());
    let mut copy = |target: &mut File, start: u64, end: u64| {
        content.seek(SeekFrom::Start(start))?;
        target.seek(SeekFrom::Start(start))?;
        io::copy(&mut content.by_ref().take(end.saturating_sub(start)), target)
    };
    if let Err(error) = copy(target, old_length, new_length) {
        target.set_len(old_length)?;
        return Err(error);
    }
    copy(target, 0, old_length.min(new_length))?;
    target.set_len(new_length)
}

/// Lets `change` run to its end, whatever asks the process to stop meanwhile.
pub(crate) fn uninterrupted<T>(change: impl FnOnce() -> T) -> T {
    let is_done = Arc::new(AtomicBool::new(false));
    let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([signal_hook::consts::SIGHUP]);
    for signal in signals {
        // Without the handler the change can still be made.
        let _ = signal_hook::flag::register_conditional_default(signal, is_done.clone());
    }
    let result = change();
    is_done.store(true, Ordering::SeqCst);
    result
}
