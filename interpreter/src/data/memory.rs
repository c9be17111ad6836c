//! The bound on what a run may allocate.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Lane, Outcome, demand, fault};

/// Counts the bytes of the tensors and buffers that are alive. Its clones share one count.
#[derive(Clone)]
pub struct Memory(Arc<Account>);

struct Account {
    limit: usize,
    used: AtomicUsize,
}

impl Memory {
    /// The limit of a run that sets none.
    pub const DEFAULT_LIMIT: u64 = 8 << 30;

    /// Allows `limit` bytes at a time.
    pub fn new(limit: u64) -> Self {
        Self(Arc::new(Account { limit: limit.try_into().unwrap_or(usize::MAX), used: AtomicUsize::new(0) }))
    }

    /// Zeros for a kernel to work in, as many as the product of `sizes`.
    pub fn scratch<T: Lane>(&self, sizes: &[usize]) -> Outcome<Scratch<T>> {
        self.zeros(sizes)
    }

    pub(crate) fn zeros<T: bytemuck::Zeroable>(&self, sizes: &[usize]) -> Outcome<Scratch<T>> {
        let Account { limit, used } = &*self.0;
        // The other sizes of an empty tensor still make strides, which must not overflow.
        let room = sizes.iter().try_fold(size_of::<T>(), |bytes, &size| bytes.checked_mul(size.max(1)));
        demand!(room.is_some_and(|room| isize::try_from(room).is_ok()), "needs more memory than 64 bits can count");
        let count: usize = sizes.iter().product();
        let bytes = count * size_of::<T>();
        let add = |used: usize| used.checked_add(bytes).filter(|total| total <= limit);
        if let Err(used) = used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add) {
            return Err(fault!("needs {bytes} bytes of memory with {used} in use, past the limit of {limit}"));
        }
        let lease = Lease { memory: self.clone(), bytes };
        let items = bytemuck::try_zeroed_vec(count).map_err(|()| fault!("cannot get {bytes} bytes of memory"))?;
        Ok(Scratch { items, _lease: lease })
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(Self::DEFAULT_LIMIT)
    }
}

/// A slice that counts against a [`Memory`] while it lives.
pub struct Scratch<T> {
    items: Vec<T>,
    _lease: Lease,
}

impl<T> Deref for Scratch<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Scratch<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

struct Lease {
    memory: Memory,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.0.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
