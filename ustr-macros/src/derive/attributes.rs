//! `#[pyformat(...)]`

use syn::{Attribute, Expr, LitStr, Path, Result};

/// Every option. Which of them are allowed depends on the place.
#[derive(Default)]
pub(super) struct Attributes {
    pub(super) krate: Option<Path>,
    pub(super) rename: Option<String>,
    pub(super) upper: bool,
    pub(super) transparent: bool,
    pub(super) display: bool,
    pub(super) int_enum: bool,
    pub(super) str_enum: bool,
    pub(super) value: Option<Expr>,
    pub(super) skip: bool,
    pub(super) expose: bool,
}

pub(super) fn read(attributes: &[Attribute], place: &str, allowed: &[&str]) -> Result<Attributes> {
    let mut read = Attributes::default();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("pyformat")) {
        attribute.parse_nested_meta(|meta| {
            match allowed.iter().copied().find(|name| meta.path.is_ident(name)) {
                Some("crate") => read.krate = Some(meta.value()?.parse()?),
                Some("rename") => read.rename = Some(meta.value()?.parse::<LitStr>()?.value()),
                Some("upper") => read.upper = true,
                Some("transparent") => read.transparent = true,
                Some("display") => read.display = true,
                Some("int_enum") => read.int_enum = true,
                Some("str_enum") => read.str_enum = true,
                Some("value") => read.value = Some(meta.value()?.parse()?),
                Some("skip") => read.skip = true,
                Some("expose") => read.expose = true,
                _ => {
                    let known = allowed.join("`, `");
                    return Err(meta.error(format!(
                        "unknown option for {place}\nhelp: the options are `{known}`"
                    )));
                }
            }
            Ok(())
        })?;
    }
    Ok(read)
}
