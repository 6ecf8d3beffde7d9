//! Specs whose nested fields are only a width and a precision.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Options, parse};

/// Numbers that stand in for the fields, to see where the parser puts them.
const STAND_INS: [usize; 2] = [987_654_321, 987_654_322];

/// If each nested field is exactly the width (0) or the precision (1): the spec, and which each is.
///
/// `parts` has the runs of text, and `None` for each field.
///
/// ```
/// let (options, slots) = ustr_syntax::spec::size_slots([Some(">8."), None, Some("f")]).unwrap();
/// assert_eq!((options.width(), &slots[..]), (8, &[1][..]));
/// ```
pub fn size_slots<'a>(
    parts: impl IntoIterator<Item = Option<&'a str>>,
) -> Option<(Options, Vec<usize>)> {
    let (mut text, mut fields) = (String::new(), 0);
    for part in parts {
        match part {
            Some(piece) if STAND_INS.iter().any(|n| piece.contains(&n.to_string())) => return None,
            Some(piece) => text += piece,
            None => {
                text += &STAND_INS.get(fields)?.to_string();
                fields += 1;
            }
        }
    }
    let options = parse(&text).ok()?;
    let sizes = [Some(options.width()), options.precision()];
    let slots = STAND_INS[..fields].iter().map(|&n| sizes.iter().position(|&size| size == Some(n)));
    Some((options, slots.collect::<Option<_>>()?))
}
