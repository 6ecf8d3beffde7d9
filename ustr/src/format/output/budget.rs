use core::sync::atomic::{AtomicUsize, Ordering};

use crate::{Error, ErrorKind, Result};

/// The [output limit](set_output_limit) that a program starts with: 64 MiB.
pub const DEFAULT_OUTPUT_LIMIT: usize = 64 << 20;

static LIMIT: AtomicUsize = AtomicUsize::new(DEFAULT_OUTPUT_LIMIT);

/// Sets, for the whole process, how many bytes of text one call may ask for.
///
/// The limit keeps a template or a width from a stranger from exhausting
/// memory. It is checked before allocating, and a call that would pass it fails
/// with a `MemoryError`.
///
/// - For a run-time template or spec it counts the UTF-8 bytes of the result,
///   and of text that is made on the way, such as a `repr` that is then padded.
/// - For a literal it counts only the padding and zeros that nested fields ask for.
///
/// ```
/// use ustr::{ErrorKind, pyformat};
///
/// ustr::set_output_limit(1000);
/// let template = String::from("{:2000}");
/// assert_eq!(pyformat!(template, 1).unwrap_err().kind(), ErrorKind::MemoryError);
/// ```
pub fn set_output_limit(bytes: usize) {
    LIMIT.store(bytes, Ordering::Relaxed);
}

/// The current [output limit](set_output_limit) in bytes.
#[inline]
pub fn output_limit() -> usize {
    LIMIT.load(Ordering::Relaxed)
}

/// How many dynamic containers and derived values may lie inside each other in what is printed,
/// or in a [`Value`](crate::Value) that `serde` makes. More is a `RecursionError`.
///
/// A debug build reaches this depth well within a spawned thread's stack.
pub const MAX_DEPTH: usize = 200;

/// The depth inside one more of them.
#[inline]
pub(crate) fn deeper(depth: usize) -> Result<usize> {
    #[cold]
    fn too_deep() -> Error {
        let message = format_args!(
            "maximum recursion depth exceeded: a value is nested more than {MAX_DEPTH} deep"
        );
        Error::new(ErrorKind::RecursionError, message)
    }
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err(too_deep()) }
}

/// What is left of one call's limit.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    limit: usize,
    spent: usize,
}

impl Budget {
    #[inline]
    pub(super) fn new() -> Self {
        Budget::of(output_limit())
    }

    #[inline]
    pub(super) fn of(limit: usize) -> Self {
        Budget { limit, spent: 0 }
    }

    /// Fails if `bytes` more would pass the limit.
    #[inline]
    pub(super) fn check(&self, bytes: usize) -> Result<()> {
        if bytes <= self.limit - self.spent { Ok(()) } else { Err(self.exceeded()) }
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.check(bytes).map(|()| self.spent += bytes)
    }

    pub(super) fn extend(&mut self, bytes: usize) {
        self.limit = self.limit.saturating_add(bytes);
    }

    #[cold]
    fn exceeded(self) -> Error {
        let message = format_args!(
            "the formatted text would pass the output limit of {} bytes (see ustr::set_output_limit)",
            self.limit
        );
        Error::new(ErrorKind::MemoryError, message)
    }
}
