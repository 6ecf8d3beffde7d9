//! The macro family. Each hands `$crate` to the procedural macro, so that the
//! expansion finds this crate under any name.

/// Python's `str.format`: formats its arguments into a [`UString`](crate::UString).
///
/// A literal template is checked at compile time. Fields are automatic,
/// numbered, keyword or captured from scope, and may have `.attribute` and
/// `[index]` steps, a conversion and a spec:
///
/// ```
/// use ustr::pyformat;
///
/// struct User { name: String }
/// let user = User { name: "Grace".into() };
/// let totals = [1234.5, 99.0];
///
/// assert_eq!(pyformat!("{} scored {:.1f}%", "Ada", 93.456), "Ada scored 93.5%");
/// assert_eq!(pyformat!("{0.name}: {1[0]:>{w},.2f}", user, totals, w = 10), "Grace:   1,234.50");
/// assert_eq!(pyformat!("{user.name!r:*^11}"), "**'Grace'**");
/// ```
///
/// Any other template is parsed at run time, and the macro then gives a
/// [`Result`](crate::Result):
///
/// ```
/// # use ustr::pyformat;
/// let template = String::from("{0}: {total:,}");
/// assert_eq!(pyformat!(template, "sum", total = 12000)?, "sum: 12,000");
/// # Ok::<(), ustr::Error>(())
/// ```
///
/// A template of bytes takes `%`, and gives a [`ByteString`](crate::ByteString):
///
/// ```
/// # use ustr::pyformat;
/// assert_eq!(pyformat!(b"%x\r\n%s" % (2, b"\xff\0")), b"2\r\n\xff\0");
/// ```
///
/// Arguments are borrowed, and evaluated once from left to right.
///
/// # Panics
///
/// With a literal, where Python raises because of a value: an index or key is
/// missing, `{:c}` is out of range, or `None` has a spec.
/// [`try_pyformat!`](crate::try_pyformat) returns these errors.
#[macro_export]
macro_rules! pyformat {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyformat $($input)*) };
}

/// [`pyformat!`], but it gives a [`Result`](crate::Result) for a literal too.
///
/// ```
/// use ustr::{ErrorKind, try_pyformat};
///
/// let error = try_pyformat!("third: {0[2]}", vec![1, 2]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::IndexError);
/// assert_eq!(error.to_string(), "list index out of range");
/// ```
#[macro_export]
macro_rules! try_pyformat {
    ($($input:tt)*) => { $crate::__private::expand!($crate try_pyformat $($input)*) };
}

/// [`pyformat!`], but it gives a `String`.
///
/// A lone surrogate in the result is a `UnicodeEncodeError`.
///
/// ```
/// let size: String = ustr::pystring!("{:,} bytes", 1 << 20);
/// assert_eq!(size, "1,048,576 bytes");
/// ```
#[macro_export]
macro_rules! pystring {
    ($($input:tt)*) => { $crate::__private::expand!($crate pystring $($input)*) };
}

/// Formats as [`pyformat!`] does, and appends the text to a destination in one write.
///
/// If formatting fails, nothing is written. No trait has to be imported.
///
/// | Destination | Gives, for a literal |
/// |---|---|
/// | `String`, [`UString`](crate::UString), any `fmt::Write` | `fmt::Result` |
/// | any `io::Write` | `io::Result<()>` |
/// | [`Formatter`](crate::Formatter) | [`ustr::Result<()>`](crate::Result) |
///
/// A run-time template always gives a [`ustr::Result<()>`](crate::Result).
///
/// ```
/// use ustr::pywrite;
///
/// let mut text = String::from("#");
/// pywrite!(text, "{:02x}{:02x}", 255, 10)?;
/// assert_eq!(text, "#ff0a");
///
/// let mut bytes = Vec::new();
/// pywrite!(bytes, "{:.1%}", 0.256)?;
/// assert_eq!(bytes, b"25.6%");
/// # Ok::<(), ustr::Error>(())
/// ```
#[macro_export]
macro_rules! pywrite {
    ($($input:tt)*) => { $crate::__private::expand!($crate pywrite $($input)*) };
}

/// [`pywrite!`] with a newline at the end.
///
/// ```
/// let mut text = String::new();
/// ustr::pywriteln!(text, "{:>4}", 7)?;
/// ustr::pywriteln!(text)?;
/// assert_eq!(text, "   7\n\n");
/// # Ok::<(), std::fmt::Error>(())
/// ```
#[macro_export]
macro_rules! pywriteln {
    ($($input:tt)*) => { $crate::__private::expand!($crate pywriteln $($input)*) };
}

/// Formats as [`pyformat!`] does, and prints the text with one call of `print!`.
///
/// A run-time template gives a [`Result<()>`](crate::Result).
///
/// ```
/// ustr::pyprint!("\r{:>4.0%}", 0.42);
/// ```
#[cfg(feature = "std")]
#[macro_export]
macro_rules! pyprint {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyprint $($input)*) };
}

/// [`pyprint!`] with a newline at the end.
///
/// ```
/// let total = 1234.5;
/// ustr::pyprintln!("total: {total:,.2f}");
/// ```
#[cfg(feature = "std")]
#[macro_export]
macro_rules! pyprintln {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyprintln $($input)*) };
}

/// [`pyprint!`] to standard error.
#[cfg(feature = "std")]
#[macro_export]
macro_rules! pyeprint {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyeprint $($input)*) };
}

/// [`pyprintln!`] to standard error.
#[cfg(feature = "std")]
#[macro_export]
macro_rules! pyeprintln {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyeprintln $($input)*) };
}

/// Borrows its arguments now and formats them when displayed; see [`Arguments`](crate::Arguments).
///
/// It is for `log`, `tracing`, `panic!` and error types. A run-time template is
/// formatted at once, as by [`pyformat!`], so that its error can be handled.
///
/// ```
/// let ratio = 0.875;
/// let message = ustr::pyformat_args!("{ratio:.1%} done");
/// assert_eq!(format!("[info] {message}"), "[info] 87.5% done");
/// ```
#[macro_export]
macro_rules! pyformat_args {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyformat_args $($input)*) };
}

/// Compiles a spec alone into a [`TypedSpec`](crate::TypedSpec), for Python's `format(value, spec)`.
///
/// [`format()`](crate::format()) does the same at run time.
///
/// ```
/// let money = ustr::spec!(">10,.2f");
/// assert_eq!(money.format(&1234.5), "  1,234.50");
/// assert_eq!(money.format(&7), "      7.00");
/// ```
///
/// ```compile_fail,E0277
/// ustr::spec!(">10,.2f").format("text");
/// ```
#[macro_export]
macro_rules! spec {
    ($($input:tt)*) => { $crate::__private::expand!($crate spec $($input)*) };
}

/// Python's `print`: the `str` of each value, with `sep` between them and `end` after them.
///
/// `..values` spreads a list. `flush = true` flushes standard output.
/// `file = destination` writes there as [`pywrite!`] does, and gives its result.
///
/// ```
/// ustr::pyprint_all!("total:", 3, 2.0, None::<u8>); // total: 3 2.0 None
///
/// let mut out = String::new();
/// ustr::pyprint_all!(..[1, 2], true, sep = ", ", end = ".", file = out)?;
/// assert_eq!(out, "1, 2, True.");
/// # Ok::<(), std::fmt::Error>(())
/// ```
#[cfg(feature = "std")]
#[macro_export]
macro_rules! pyprint_all {
    ($($input:tt)*) => { $crate::__private::expand!($crate pyprint_all $($input)*) };
}

/// [`type_name`](crate::type_name()) for any value that can be printed. A type that has only
/// `Display` or `Debug` gives its name in Rust.
///
/// ```
/// let error = "x".parse::<u8>().unwrap_err();
/// assert_eq!(ustr::pyformat!("{ustr::type_name!(error)}"), "ParseIntError");
/// ```
#[macro_export]
macro_rules! type_name {
    ($value:expr $(,)?) => {
        $crate::type_name(&$crate::__private::Arg(&$value).any())
    };
}
