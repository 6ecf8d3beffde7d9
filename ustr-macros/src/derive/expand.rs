//! A [`Class`] to its implementations.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Generics, parse_quote};

use super::model::{self, Class, EnumMember, Field, Record, Shape};
use super::name_hash;
use crate::expand::own;

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let class = model::read(input);
    let krate = class.as_ref().ok().and_then(|class| class.options.krate.as_ref());
    let krate = krate.map_or_else(find_crate, ToTokens::into_token_stream);
    let name = &input.ident;
    match class {
        Ok(class) => implement(input, &class, &krate),
        // With an implementation all the same, no use of the type gives a second error.
        Err(error) => {
            let (error, (params, arguments, bounds)) =
                (error.into_compile_error(), input.generics.split_for_impl());
            quote!(#error impl #params #krate::PyFormat for #name #arguments #bounds { type Kind = #krate::kind::Custom; })
        }
    }
}

/// A derive has no `$crate`, so it looks in the user's manifest for the dependency's name.
fn find_crate() -> TokenStream {
    match crate_name("ustr") {
        Ok(FoundCrate::Name(name)) => {
            let name = Ident::new(&name, Span::call_site());
            quote!(::#name)
        }
        _ => quote!(::ustr),
    }
}

fn implement(input: &DeriveInput, class: &Class, krate: &TokenStream) -> TokenStream {
    let (name, private) = (&input.ident, own!(#krate::__private));
    let fields: Vec<&Field> = match &class.shape {
        Shape::Transparent(field) => vec![field],
        Shape::Struct(record) => record.fields.iter().collect(),
        Shape::Union(variants) => variants.iter().flat_map(|(_, record)| &record.fields).collect(),
        Shape::Enum(_) => Vec::new(),
    };
    let mut generics = with_bounds(input, &fields, krate);
    let display = class.options.display.then(|| {
        generics.make_where_clause().predicates.push(parse_quote!(Self: ::core::fmt::Display));
        own! {
            fn py_str(&self, f: &mut #krate::Formatter) -> #krate::Result<()> {
                #private::write_display(f, self)
            }
        }
    });
    let (params, arguments, bounds) = generics.split_for_impl();
    let header = |implemented: TokenStream| own!(#[automatically_derived] impl #params #implemented for #name #arguments #bounds);

    let mut others = TokenStream::new();
    let body = match &class.shape {
        Shape::Transparent(Field { member, ty, .. }) => own! {
            type Kind = <#ty as #krate::PyFormat>::Kind;
            #krate::__forward_methods!(|this, call| call!(&this.#member));
        },
        Shape::Struct(record) => {
            let record_header = header(own!(#private::Record));
            others.extend(
                own!(#record_header { type Base = Self; fn record(&self) -> &Self { self } }),
            );
            for Field { member, ty, name } in &record.fields {
                if let Some(hash) = name.as_deref().map(name_hash) {
                    let member_header = header(own!(#private::Member<#hash, #ty>));
                    others.extend(
                        own!(#member_header { fn member(&self) -> &#ty { &self.#member } }),
                    );
                }
            }
            records(&[(own!(Self), record)], krate)
        }
        Shape::Union(variants) => records(
            &Vec::from_iter(
                variants.iter().map(|(variant, record)| (own!(Self::#variant), record)),
            ),
            krate,
        ),
        Shape::Enum(members) => enumeration(class, members, krate),
    };
    let header = header(own!(#krate::PyFormat));
    own!(#header { #body #display } #others)
}

/// Requires `PyFormat` of each type parameter that an exposed field mentions.
///
/// That is too little for a map and wrong for an associated type, so there the field's own type is
/// bound. A recursive type cannot be, because the bound would depend on itself.
fn with_bounds(input: &DeriveInput, fields: &[&Field], krate: &TokenStream) -> Generics {
    fn flatten(tokens: TokenStream) -> Vec<String> {
        let words = tokens.into_iter().flat_map(|tree| match tree {
            TokenTree::Group(group) => flatten(group.stream()),
            _ => vec![tree.to_string()],
        });
        words.collect()
    }
    let mut bounded = input.generics.clone();
    for Field { ty, .. } in fields {
        let words = flatten(ty.to_token_stream());
        let is_recursive = words.iter().any(|word| input.ident == word || word == "Self");
        for param in input.generics.type_params().map(|param| &param.ident) {
            let is_projected = words
                .windows(2)
                .any(|pair| *param == pair[0] && (pair[1] == ":" || pair[1] == "as"));
            let is_key =
                words.windows(3).any(|three| three[0].ends_with("Map") && *param == three[2]);
            let predicates = &mut bounded.make_where_clause().predicates;
            if (is_projected || is_key) && !is_recursive {
                predicates.push(parse_quote!(#ty: #krate::PyFormat));
            } else if words.iter().any(|word| param == word) {
                predicates.push(parse_quote!(#param: #krate::PyFormat));
            }
        }
    }
    bounded
}

/// Each record comes with the path that matches it.
fn records(records: &[(TokenStream, &Record)], krate: &TokenStream) -> TokenStream {
    let arms = records.iter().map(|(path, record)| {
        let (name, members) = (&record.name, record.fields.iter().map(|field| &field.member));
        let bindings = Vec::from_iter(
            (0..record.fields.len()).map(|n| Ident::new(&format!("field{n}"), Span::mixed_site())),
        );
        let fields = record.fields.iter().zip(&bindings).map(|(field, binding)| {
            let (name, span) = (
                field.name.as_deref().unwrap_or(""),
                Span::mixed_site().located_at(field.ty.span()),
            );
            quote_spanned!(span=> (#name, #krate::__private::Arg(#binding).object()))
        });
        own!(#path { #(#members: ref #bindings,)* .. } => visit(#name, &[#(#fields),*]),)
    });
    // One function lists the fields, so that a field that cannot be printed gives one error.
    own! {
        type Kind = #krate::kind::Object;

        #[inline]
        fn with_fields<'__pyformat>(&'__pyformat self, visit: &mut #krate::__private::FieldVisitor<'__pyformat, '_>) {
            match *self { #(#arms)* }
        }

        fn py_repr(&self, f: &mut #krate::Formatter) -> #krate::Result<()> {
            #krate::__private::record_repr(f, self)
        }

        fn py_type_name(&self) -> &'static ::core::primitive::str {
            #krate::__private::record_name(self)
        }

        fn py_attribute(&self, name: &::core::primitive::str) -> ::core::option::Option<#krate::Object<'_>> {
            #krate::__private::record_attribute(self, name)
        }

        fn category(&self) -> #krate::__private::Category {
            #krate::__private::Category::Record
        }
    }
}

fn enumeration(class: &Class, members: &[EnumMember], krate: &TokenStream) -> TokenStream {
    let class_name = &class.name;
    let arms = members.iter().map(|EnumMember { variant, name, value }| {
        own!(Self::#variant => visit(#class_name, &[("name", #krate::Object::new(&#name)), ("value", #krate::Object::new(const { &(#value) }))]),)
    });
    let prints_value = class.options.int_enum || class.options.str_enum;
    let kind = if class.options.int_enum { own!(Int) } else { own!(Str) };
    let str = (!class.options.display).then(|| {
        own! {
            fn py_str(&self, f: &mut #krate::Formatter) -> #krate::Result<()> {
                #krate::__private::enum_str(f, self, #prints_value)
            }
        }
    });
    own! {
        type Kind = #krate::kind::#kind;

        #[inline]
        fn with_fields<'__pyformat>(&'__pyformat self, visit: &mut #krate::__private::FieldVisitor<'__pyformat, '_>) {
            match *self { #(#arms)* }
        }

        #str

        fn py_format(&self, f: &mut #krate::Formatter, spec: &#krate::Spec<'_>) -> #krate::Result<()> {
            #krate::__private::enum_format(f, self, spec)
        }

        fn py_repr(&self, f: &mut #krate::Formatter) -> #krate::Result<()> {
            #krate::__private::enum_repr(f, self)
        }

        fn py_type_name(&self) -> &'static ::core::primitive::str {
            #class_name
        }

        fn py_attribute(&self, name: &::core::primitive::str) -> ::core::option::Option<#krate::Object<'_>> {
            #krate::__private::enum_attribute(self, name)
        }

        fn builtin(&self) -> ::core::option::Option<#krate::__private::Scalar<'_>> {
            if #prints_value { #krate::__private::enum_builtin(self) } else { ::core::option::Option::None }
        }
    }
}
