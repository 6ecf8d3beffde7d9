use core::fmt;

use ustr_syntax::step::NO_LEAD;

use super::Site;
use crate::Result;
use crate::error::or_raise;
use crate::format::conversion::{format_as_str, repr_as_str};
use crate::format::{Formatter, PyFormat, Spec, kind};

/// A template and its borrowed arguments, formatted each time that it is displayed.
///
/// [`pyformat_args!`](crate::pyformat_args) makes it. As an argument of another
/// template it is a string. `Display` panics where [`pyformat!`](crate::pyformat) would.
#[derive(Clone, Copy)]
pub struct Arguments<A, W: Fn(&A, &mut Site)> {
    // Public so that the macro can use a struct literal, which keeps temporaries alive in a `let`.
    #[doc(hidden)]
    pub args: A,
    #[doc(hidden)]
    pub write: W,
}

impl<A, W: Fn(&A, &mut Site)> fmt::Display for Arguments<A, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut site = Site::new();
        (self.write)(&self.args, &mut site);
        or_raise(site.finish(&NO_LEAD, |out| out.with_text(|text| f.pad(&text.to_lossy()))))
    }
}

impl<A, W: Fn(&A, &mut Site)> fmt::Debug for Arguments<A, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<A, W: Fn(&A, &mut Site)> PyFormat for Arguments<A, W> {
    type Kind = kind::Str;

    fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        format_as_str(f, spec, &|f| self.py_str(f))
    }

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        let mut site = Site::new();
        (self.write)(&self.args, &mut site);
        f.pywrite_destination(()).0.write(&mut site, &NO_LEAD)
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        repr_as_str(f, &|f| self.py_str(f))
    }

    fn py_type_name(&self) -> &'static str {
        "str"
    }
}
