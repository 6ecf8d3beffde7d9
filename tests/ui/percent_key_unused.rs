fn main() {
    ustr::pyformat!("%(a)s" % {"a": 1, "b": 2});
}
