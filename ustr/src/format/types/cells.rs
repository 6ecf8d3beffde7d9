//! Cells and locks print as what they hold. They lend nothing, so they have no attributes or items.

use core::cell::{Cell, RefCell};

use crate::Result;
use crate::format::{Formatter, PyFormat, Spec, kind};

/// Prints what a cell holds, if it can be read. Waiting for a lock could deadlock.
fn print<G>(
    f: &mut Formatter,
    content: Option<G>,
    write: impl FnOnce(&mut Formatter, &G) -> Result<()>,
) -> Result<()> {
    match content {
        Some(content) => write(f, &content),
        None => f.write_str("<locked>"),
    }
}

macro_rules! cells {
    ($([$($bound:tt)*] $type:ty: |$cell:ident| $content:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: PyFormat + $($bound)*> PyFormat for $type {
            type Kind = kind::Custom;

            fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
                let $cell = self;
                print(f, $content, |f, value| value.py_format(f, spec))
            }

            fn py_str(&self, f: &mut Formatter) -> Result<()> {
                let $cell = self;
                print(f, $content, |f, value| value.py_str(f))
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                let $cell = self;
                print(f, $content, |f, value| value.py_repr(f))
            }
        }
    )*};
}
cells! {
    [Copy] Cell<T>: |cell| Some(cell.get());
    [?Sized] RefCell<T>: |cell| cell.try_borrow().ok();
}
#[cfg(feature = "std")]
cells! {
    [?Sized] std::sync::Mutex<T>: |lock| lock.try_lock().ok();
    [?Sized] std::sync::RwLock<T>: |lock| lock.try_read().ok();
}
