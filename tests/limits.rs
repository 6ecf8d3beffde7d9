//! Templates from strangers: what is refused, and what must work however large.

use ustr::{ErrorKind, Template, UString, pyformat, pywrite, try_pyformat};

#[track_caller]
fn assert_refused(template: &str, kind: ErrorKind) {
    let mut out = String::from("kept");
    let error = pywrite!(out, template, 1, "a".repeat(1 << 20), 1.5).unwrap_err();
    assert_eq!((error.kind(), &out[..]), (kind, "kept"), "{error}");
    let parsed = Template::new(template)
        .and_then(|parsed| pywrite!(out, parsed, 1, "a".repeat(1 << 20), 1.5));
    assert_eq!((parsed.unwrap_err().kind(), &out[..]), (kind, "kept"));
}

#[test]
fn huge_results_are_refused() {
    for spec in ["2000000000", "4294967301", "9223372036854775807", "02000000000,", "🙂^20000000"]
    {
        assert_refused(&format!("{{:{spec}}}"), ErrorKind::MemoryError);
    }
    assert_refused("{2:.2000000000f}", ErrorKind::MemoryError);
    assert_refused("{2:#.2000000000_g}", ErrorKind::MemoryError);
    assert_refused(&"{0:60000}".repeat(100_000), ErrorKind::MemoryError);
    assert_refused(&"{1}".repeat(100_000), ErrorKind::MemoryError);
}

#[test]
fn text_that_is_made_and_dropped_counts_too() {
    assert_refused(&"{0:{0:01000000}}".repeat(100_000), ErrorKind::MemoryError);
    assert_refused(&"{1!r:.1}".repeat(100_000), ErrorKind::MemoryError);
}

#[test]
fn huge_percent_results_are_refused() {
    let many = "%(k)60000d".repeat(100_000);
    for template in
        ["%(k)2000000000d", "%(k)4294967301s", "%(k).2000000000d", "%(k).2000000000f", &many]
    {
        let error = pyformat!(template % {"k": 1}).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryError);
        assert_eq!(pyformat!(Template::percent(template).unwrap(), k = 1), Err(error));
    }
    assert!(try_pyformat!("%*d" % (2_000_000_000, 1)).is_err());
}

#[test]
fn indexing_far_into_a_string_takes_linear_time() {
    let (template, text) = ("{0[3999999]}".repeat(20_000), "é".repeat(4_000_000));
    assert_eq!(pyformat!(template, text).unwrap().len(), 20_000);
    assert_eq!(pyformat!(Template::new(template).unwrap(), text).unwrap().len(), 20_000);
    assert_eq!(pyformat!("{0!s:.1}".repeat(100), text).unwrap().len(), 100);
}

#[test]
fn a_long_template_is_checked_listed_and_run() {
    let (braces, percent) = ("{k}".repeat(100_000), "%(k)s".repeat(100_000));
    for template in [Template::new(&braces).unwrap(), Template::percent(&percent).unwrap()] {
        assert_eq!(template.fields().count(), 100_000);
        assert_eq!(pyformat!(template, k = 7).unwrap(), "7".repeat(100_000));
        assert!(pyformat!(template.with_output_limit(99_999), k = 7).is_err());
    }
    assert_eq!(Template::new(braces + "}").unwrap_err().position(), Some(300_000));
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(&("{0:".repeat(100_000) + &"}".repeat(100_000)), ErrorKind::ValueError);
}

#[test]
fn the_limit_covers_a_literals_nested_sizes_and_nothing_else() {
    let error = try_pyformat!("{:{}}", 1, 2_000_000_000).unwrap_err();
    assert!(error.to_string().contains("output limit of 67108864 bytes"));
    assert!(try_pyformat!("{:.{}f}", 1, 1u64 << 30).is_err());
    assert!(try_pyformat!("{0:{1}}{0:{1}}", 1, 40_000_000).is_err());

    let large = "a".repeat(70 << 20);
    assert_eq!(pyformat!("{large:{}}", 5).len(), large.len());
    assert_eq!(pyformat!("{:70000000}", 1).len(), 70_000_000);
}

#[test]
fn large_results_below_the_limit_work() {
    let run = |template: &str| pyformat!(template, 0.5, 12).unwrap();
    assert_eq!(run("{:.70000f}"), UString::from("0.5") + "0".repeat(69_999));
    assert_eq!(run("{1:02000000,}"), UString::from("0") + ",000".repeat(499_999) + ",012");
    assert_eq!(run(&"a{{{1}".repeat(200_000)), "a{12".repeat(200_000));
    let long_path = format!("{{0{}}}", "[0]".repeat(100_000));
    assert_eq!(pyformat!(long_path, "é").unwrap(), "é");
}

#[test]
fn a_method_refuses_a_result_that_cannot_exist() {
    let (s, tabs) = (UString::from("a€"), UString::from("\t").repeat(1 << 20));
    let long = UString::from("b").repeat(1 << 24);
    for result in [
        s.try_center_with(isize::MAX, '🙂'),
        s.try_zfill(isize::MAX),
        s.try_repeat(isize::MAX / 2),
        tabs.try_expandtabs_n(i32::MAX),
        long.try_replace_n("b", &long, -1),
        long.try_replace_n("", &long, -1),
    ] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::MemoryError);
    }
}

#[test]
fn searching_and_stripping_take_linear_time() {
    // Each would take minutes if it were quadratic.
    for unit in ["a", "€"] {
        let run = |len| UString::from(unit).repeat(len);
        let (text, needle) = ((run(199_999) + 'b').repeat(4), run(200_000));
        assert_eq!((text.find(&needle), text.rfind(&needle), text.count(&needle)), (None, None, 0));
        assert_eq!(run(500_000).strip_chars(UString::from("b").repeat(500_000) + unit), "");
    }
    assert!(UString::from("Σ").repeat(200_000).lower().endswith("σς"));
}

#[test]
fn a_long_argument_is_not_read_for_a_short_text() {
    let (short, long) = (UString::from("€ab"), "ab ".repeat(2_000_000));
    let flexible = UString::from(&long);
    for _ in 0..100_000 {
        assert!(!short.contains(&long) && !short.startswith(&flexible));
        assert_eq!(short.replace("zz", &long), short);
    }
}

#[test]
fn results_keep_no_far_too_large_guess() {
    let pieces = ["🙂".repeat(300)].into_iter().chain(std::iter::repeat_n("a".into(), 100_000));
    let joined = UString::new().join(pieces.map(UString::from));
    let deleted = UString::from("ab").repeat(1 << 20).replace("ab", "");
    assert!(joined.capacity() < 5 * joined.len() && deleted.capacity() < 300);
}

#[test]
fn too_many_separators_are_refused_at_once() {
    let pieces = std::iter::repeat_n("", 1 << 30).enumerate();
    let pieces = pieces.map(|(index, piece)| if index < 2 { piece } else { panic!("it went on") });
    let error = UString::from("x").repeat(1 << 24).try_join(pieces).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryError);
}
