//! Python's format mini-language.
//!
//! ```text
//! spec = [[fill] align] [sign] ["z"] ["#"] ["0"] [width] [separator]
//!        ["." [precision] [separator]] [code]
//! ```
//!
//! [`parse`] reads a spec without regard to any type, and [`check`] says
//! whether it suits one.
//!
//! ```
//! use ustr_syntax::spec::{Class, check, parse};
//!
//! let options = parse(">10.2f").unwrap();
//! assert_eq!((options.width(), options.precision()), (10, Some(2)));
//! assert!(check(options, Class::Float).is_ok());
//!
//! let fault = check(options, Class::Str).unwrap_err();
//! assert_eq!(fault.message(">10.2f", "str"), "Unknown format code 'f' for object of type 'str'");
//! ```

mod check;
mod fault;
mod options;
mod parse;
mod slots;

pub use check::{Class, check};
pub use fault::SpecFault;
pub use options::{Align, MAX_SHORT_WIDTH, Options, code};
pub use parse::parse;
pub use slots::size_slots;
