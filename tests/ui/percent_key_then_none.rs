fn main() {
    ustr::pyformat!("%(a)s %s" % {"a": 1});
}
