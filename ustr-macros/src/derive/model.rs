//! A Rust type as the Python class that it stands for.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Ident, Member, Result, Type, Visibility};

use super::attributes::{self, Attributes};

pub(super) struct Class<'a> {
    pub(super) name: String,
    pub(super) options: Attributes,
    pub(super) shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    /// A struct that prints as its one field.
    Transparent(Field<'a>),
    /// A struct, as a dataclass.
    Struct(Record<'a>),
    /// An enum with fields, as one dataclass for each variant.
    Union(Vec<(&'a Ident, Record<'a>)>),
    /// An enum without fields, as an `Enum`.
    Enum(Vec<EnumMember<'a>>),
}

pub(super) struct Record<'a> {
    pub(super) name: String,
    /// The exposed fields.
    pub(super) fields: Vec<Field<'a>>,
}

pub(super) struct Field<'a> {
    pub(super) member: Member,
    pub(super) ty: &'a Type,
    /// `None` in a tuple struct, unless it is renamed.
    pub(super) name: Option<String>,
}

pub(super) struct EnumMember<'a> {
    pub(super) variant: &'a Ident,
    pub(super) name: String,
    /// A constant expression.
    pub(super) value: TokenStream,
}

pub(super) fn read(input: &DeriveInput) -> Result<Class<'_>> {
    let is_plain = |data: &DataEnum| {
        data.variants.iter().all(|variant| matches!(variant.fields, Fields::Unit))
    };
    let (place, allowed): (_, &[_]) = match &input.data {
        Data::Struct(_) => ("a struct", &["rename", "display", "transparent", "crate"]),
        Data::Enum(data) if is_plain(data) => {
            ("an enum", &["rename", "display", "upper", "int_enum", "str_enum", "crate"])
        }
        Data::Enum(_) => ("an enum with fields", &["rename", "display", "crate"]),
        Data::Union(data) => {
            return Err(Error::new(
                data.union_token.span,
                "a union does not know which field it holds\nhelp: implement `PyFormat` by hand",
            ));
        }
    };
    let options = attributes::read(&input.attrs, place, allowed)?;
    let name = name_of(&input.ident, &options);
    let shape = match &input.data {
        Data::Struct(data) if options.transparent => {
            let mut fields = fields(&data.fields, true)?;
            match (fields.pop(), fields.is_empty()) {
                (Some(field), true) => Shape::Transparent(field),
                _ => {
                    let message = "`transparent` needs exactly one field\nhelp: mark the others `#[pyformat(skip)]`";
                    return Err(Error::new(input.ident.span(), message));
                }
            }
        }
        Data::Struct(data) => {
            refuse_all_private(&input.ident, &data.fields)?;
            Shape::Struct(Record { name: name.clone(), fields: fields(&data.fields, false)? })
        }
        Data::Enum(data) if is_plain(data) => Shape::Enum(members(data, &options)?),
        Data::Enum(data) => {
            let variants = data.variants.iter().map(|variant| {
                let name = name_of(
                    &variant.ident,
                    &attributes::read(&variant.attrs, "a variant", &["rename"])?,
                );
                Ok((&variant.ident, Record { name, fields: fields(&variant.fields, true)? }))
            });
            Shape::Union(variants.collect::<Result<_>>()?)
        }
        Data::Union(_) => unreachable!("it was refused"),
    };
    Ok(Class { name, options, shape })
}

fn name_of(ident: &Ident, options: &Attributes) -> String {
    options.rename.clone().unwrap_or_else(|| ident.unraw().to_string())
}

fn field_options(field: &syn::Field) -> Result<Attributes> {
    attributes::read(&field.attrs, "a field", &["rename", "skip", "expose"])
}

fn is_public(field: &syn::Field) -> bool {
    matches!(field.vis, Visibility::Public(_))
}

/// The fields that are `pub` or opted in, or with `all`, those that are not skipped.
fn fields(fields: &Fields, all: bool) -> Result<Vec<Field<'_>>> {
    let mut exposed = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let options = field_options(field)?;
        if !options.skip && (all || options.expose || is_public(field)) {
            let name =
                field.ident.as_ref().map(|ident| name_of(ident, &options)).or(options.rename);
            exposed.push(Field { member, ty: &field.ty, name });
        }
    }
    Ok(exposed)
}

/// `Point()` is hardly what anyone wants of a struct with fields.
fn refuse_all_private(name: &Ident, fields: &Fields) -> Result<()> {
    for field in fields {
        let options = field_options(field)?;
        if is_public(field) || options.expose || options.skip {
            return Ok(());
        }
    }
    let message = format!(
        "`{name}` exposes no field, so its repr would be `{name}()`\n\
         help: make fields `pub`, or mark them `#[pyformat(expose)]` or `#[pyformat(skip)]`"
    );
    if fields.is_empty() { Ok(()) } else { Err(Error::new(name.span(), message)) }
}

fn members<'a>(data: &'a DataEnum, class: &Attributes) -> Result<Vec<EnumMember<'a>>> {
    let is_numbered = data.variants.iter().any(|variant| variant.discriminant.is_some());
    // `auto()` is one more than the highest value so far: `highest`, and `since` automatic ones.
    let (mut highest, mut since) = (None::<TokenStream>, 0i128);
    let members = data.variants.iter().map(|variant| {
        let (ident, options) =
            (&variant.ident, attributes::read(&variant.attrs, "a variant", &["rename", "value"])?);
        let name = match &options.rename {
            None if class.upper => upper_snake_case(&ident.unraw().to_string()),
            _ => name_of(ident, &options),
        };
        // Without a value of its own, a member has what Python's `auto()` gives it.
        let lower = name.to_lowercase();
        let value = match options.value {
            Some(value) => {
                let this = quote!(((#value) as ::core::primitive::i128));
                highest = Some(match highest.take().or((since > 0).then(|| quote!(0))) {
                    Some(old) => {
                        quote!(({ let old = #old + #since; if old > #this { old } else { #this } }))
                    }
                    None => this,
                });
                since = 0;
                quote!(#value)
            }
            None if class.str_enum => quote!(#lower),
            None if is_numbered => quote!(Self::#ident as ::core::primitive::i128),
            None => {
                since += 1;
                let highest = highest.iter();
                quote!(#(#highest +)* #since)
            }
        };
        Ok(EnumMember { variant: ident, name, value })
    });
    members.collect()
}

/// `HttpOK2Go` as `HTTP_OK2_GO`.
fn upper_snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut upper = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let (before, after) = (letters[..at].last(), letters.get(at + 1));
        let starts_word = before.is_some_and(|&before| {
            before != '_'
                && letter.is_uppercase()
                && (!before.is_uppercase() || after.is_some_and(|c| c.is_lowercase()))
        });
        upper.extend(starts_word.then_some('_').into_iter().chain(letter.to_uppercase()));
    }
    upper
}
