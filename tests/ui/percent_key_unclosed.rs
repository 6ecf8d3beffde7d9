fn main() {
    ustr::pyformat!("%(a" % {"a": 1});
}
