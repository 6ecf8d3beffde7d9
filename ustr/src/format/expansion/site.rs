use core::mem::{self, ManuallyDrop};
use core::ops::Range;

use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, Lead, NO_LEAD, Step};

use super::arg::Operand;
use crate::format::kind::{self, Kind};
use crate::format::percent::{Keyword, Keywords};
use crate::format::runtime::{AnyTemplate, Lookup, TemplateRef};
use crate::format::scalar::Scalar;
use crate::format::{Formatter, Object, PyFormat, Spec, runtime};
use crate::string::Text;
use crate::{Error, Result, Template};

/// The output of one macro call. Each method writes one field with the text before it.
///
/// It has no destructor, because unwinding code at every call site would double
/// the time that LLVM takes for it. A method that finishes the call, or that
/// runs code which may panic, frees the buffer itself.
pub struct Site(pub(super) ManuallyDrop<Formatter>);

/// Frees a site's buffer when it is dropped. It is for a call that runs
/// other code between its fields.
pub struct Guard<'a>(pub &'a mut Site);

impl Drop for Guard<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.0.release();
    }
}

impl Site {
    #[inline]
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Site(ManuallyDrop::new(Formatter::new()))
    }

    #[inline]
    pub fn for_ustring() -> Self {
        Site(ManuallyDrop::new(Formatter::for_ustring()))
    }

    /// Borrows a site, whether the expansion holds it or a reference to it.
    #[inline]
    pub fn by_ref(&mut self) -> &mut Self {
        self
    }

    /// Runs the last step of the call.
    #[inline(always)]
    pub(super) fn finish<T>(
        &mut self,
        tail: &Lead,
        deliver: impl FnOnce(&mut Formatter) -> T,
    ) -> T {
        let guard = Guard(self);
        guard.0.0.push_lead(tail);
        deliver(&mut guard.0.0)
    }

    /// Runs a step that calls the user's code.
    #[inline(always)]
    pub(super) fn guarded<T>(&mut self, step: impl FnOnce(&mut Formatter) -> T) -> T {
        let guard = Guard(self);
        let result = step(&mut guard.0.0);
        mem::forget(guard);
        result
    }

    /// A `Pin` or a `Cow` runs the user's code for this. For any other type the guard folds away.
    #[inline(always)]
    pub(super) fn scalar_of<'a>(&mut self, value: &'a impl PyFormat) -> Option<Scalar<'a>> {
        self.guarded(|_| value.scalar())
    }

    /// Text that is too long for a lead, or not ASCII.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.0.push_literal(text);
    }

    /// `{}`
    #[inline]
    pub fn plain(&mut self, lead: &Lead, value: impl PyFormat) {
        match self.scalar_of(&value) {
            Some(scalar) => scalar.write_plain(&mut self.0, lead),
            None => self.call(lead, &Spec::EMPTY, &value),
        }
    }

    /// `{!s}` and `%s`
    #[inline]
    pub fn str(&mut self, lead: &Lead, value: impl PyFormat) {
        match self.scalar_of(&value) {
            Some(scalar) => scalar.write_plain(&mut self.0, lead),
            None => self.call(lead, &Spec::EMPTY, &super::str(value)),
        }
    }

    /// `{!r}` and `%r`
    #[inline]
    pub fn repr(&mut self, lead: &Lead, value: impl PyFormat) {
        match self.scalar_of(&value) {
            Some(scalar) => scalar.write_repr(&mut self.0, lead),
            None => self.call(lead, &Spec::EMPTY, &super::repr(value)),
        }
    }

    /// A field with a constant spec in the mini-language.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn spec<V: PyFormat>(&mut self, step: &Step, text: &str, value: V) {
        match self.scalar_of(&value) {
            Some(scalar) if V::Kind::IS_CHECKED => scalar.write(&mut self.0, step),
            _ => {
                let (lead, options) = step::split(step);
                self.call(lead, &Spec::compiled(text, Some(options)), &value);
            }
        }
    }

    /// A field with a constant spec that only a custom type can read.
    #[inline]
    pub fn raw(&mut self, lead: &Lead, text: &str, value: impl PyFormat) {
        self.call(lead, &Spec::compiled(text, None), &value);
    }

    /// A field whose spec is constant but for a nested width, a nested precision or both.
    ///
    /// `text` is the spec around the two. Integers go straight into the parsed
    /// spec; anything else can mean more than a number, and goes through text.
    #[inline]
    pub fn sized<V: PyFormat>(
        &mut self,
        step: &Step,
        text: &[&str; 3],
        value: V,
        (width, precision): (impl Size, impl Size),
    ) {
        let (lead, options) = step::split(step);
        let options = self.guarded(|_| {
            precision.apply(width.apply(options, Options::with_width)?, Options::with_precision)
        });
        match (self.scalar_of(&value), options) {
            (Some(scalar), Some(options)) if V::Kind::IS_CHECKED => {
                scalar.write_any(&mut self.0, &step::join(lead, options));
            }
            _ => {
                let (value, sizes) = self.guarded(|_| {
                    (Object::new(&value), [Object::new(&width), Object::new(&precision)])
                });
                self.sized_by_text(lead, text, value, sizes);
            }
        }
    }

    #[inline(never)]
    fn sized_by_text(&mut self, lead: &Lead, text: &[&str; 3], value: Object, sizes: [Object; 2]) {
        let mut spec = Site::new();
        let guard = Guard(self);
        for (text, size) in text.iter().zip(sizes) {
            spec.text(text);
            spec.plain(&NO_LEAD, size);
        }
        spec.text(text[2]);
        guard.0.call_with_text(lead, &mut spec, value);
        mem::forget(guard);
    }

    /// A field whose spec was put together in `spec`.
    #[inline]
    pub fn nested(&mut self, lead: &Lead, spec: &mut Site, value: impl PyFormat) {
        self.call_with_text(lead, spec, Object::new(&value));
    }

    #[inline(never)]
    fn call_with_text(&mut self, lead: &Lead, spec: &mut Site, value: Object<'_>) {
        let called = spec.finish(&NO_LEAD, |spec| {
            spec.with_text(|text| Spec::with_text(text, |spec| self.call(lead, spec, &value)))
        });
        self.0.record(called);
    }

    #[inline(never)]
    pub(super) fn call(&mut self, lead: &Lead, spec: &Spec<'_>, value: &impl PyFormat) {
        self.guarded(|f| {
            f.push_lead(lead);
            // A range that the error has is of another template.
            let written = value.py_format(f, spec).map_err(Error::without_range);
            f.record(written);
        });
    }

    /// Lets constant widths and precisions of this many bytes pass the output limit.
    pub fn allow(&mut self, bytes: usize) {
        self.0.allow(bytes);
    }

    /// The result of `[key]` in the field at `range`.
    #[inline]
    pub fn found<T>(&mut self, item: Result<T>, range: Range<usize>) -> Option<T> {
        item.map_err(|error| self.0.fail(error.at(range))).ok()
    }

    /// Blames the field at `range`, if it is the first to have failed.
    #[inline]
    pub fn locate(&mut self, range: Range<usize>) {
        if let Some(error) = self.0.error_mut().filter(|error| error.range().is_none()) {
            *error = error.clone().at(range);
        }
    }

    /// A whole run-time template.
    #[inline]
    pub fn render<T: AnyTemplate + ?Sized>(
        &mut self,
        template: &T,
        positional: &[Object<'_>],
        keywords: &[(&str, Object<'_>)],
    ) {
        let lookup = Lookup { positional: Some(positional), keywords, mappings: &[] };
        match template.as_template() {
            TemplateRef::Parsed(template) => self.render_parsed(template, &lookup),
            TemplateRef::Text(Text::Utf8(text)) => self.render_str(text, &lookup),
            other => self.render_any(other, &lookup),
        }
    }

    #[inline(never)]
    fn render_parsed(&mut self, template: &Template, lookup: &Lookup<'_>) {
        self.guarded(|f| {
            let rendered = template.render(f, lookup);
            f.replace_error(rendered);
        });
    }

    /// The text comes in registers. Copying a `TemplateRef` would wait for the stores that made it.
    #[inline(never)]
    fn render_str(&mut self, template: &str, lookup: &Lookup<'_>) {
        self.render_inline(TemplateRef::Text(Text::Utf8(template)), lookup);
    }

    #[inline(never)]
    fn render_any(&mut self, template: TemplateRef<'_>, lookup: &Lookup<'_>) {
        self.render_inline(template, lookup);
    }

    #[inline(always)]
    fn render_inline(&mut self, template: TemplateRef<'_>, lookup: &Lookup<'_>) {
        self.guarded(
            #[inline(always)]
            |f| {
                let rendered = runtime::render(f, template, lookup);
                f.replace_error(rendered);
            },
        );
    }

    /// `template % (a, b)`
    #[inline]
    pub fn render_tuple<T: AnyTemplate + ?Sized>(&mut self, template: &T, items: &[Object<'_>]) {
        self.render_percent(&template.as_template(), &runtime::Operand::Tuple(items));
    }

    /// `template % {"key": value}`
    pub fn render_dict<T: AnyTemplate + ?Sized, K: Keyword + ?Sized>(
        &mut self,
        template: &T,
        entries: &[(&K, Object<'_>)],
    ) {
        self.render_value(template, Object::new(&Keywords(entries)));
    }

    /// `template % value`
    #[inline]
    pub fn render_value<T: AnyTemplate + ?Sized>(&mut self, template: &T, value: Object<'_>) {
        self.render_percent(&template.as_template(), &runtime::Operand::Value(value));
    }

    #[inline(never)]
    fn render_percent(&mut self, template: &TemplateRef<'_>, operand: &runtime::Operand<'_>) {
        self.guarded(|f| {
            let rendered = runtime::render_percent(f, template, operand);
            f.replace_error(rendered);
        });
    }
}

/// A nested width or precision.
pub trait Size: PyFormat {
    /// Puts it into the spec, if it is an integer that cannot make the spec invalid.
    #[inline]
    fn apply(&self, options: Options, set: fn(Options, u64) -> Options) -> Option<Options> {
        let size = self.scalar()?.small_size()?;
        Self::Kind::IS_CHECKED.then(|| set(options, size))
    }
}

impl<T: Operand> Size for T {}

/// Stands for a width or precision that is not nested.
pub struct Absent;

impl PyFormat for Absent {
    type Kind = kind::Int;

    fn scalar(&self) -> Option<Scalar<'_>> {
        Some(Scalar::Utf8(""))
    }
}

impl Size for Absent {
    #[inline]
    fn apply(&self, options: Options, _: fn(Options, u64) -> Options) -> Option<Options> {
        Some(options)
    }
}
