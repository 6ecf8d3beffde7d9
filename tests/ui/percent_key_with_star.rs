fn main() {
    ustr::pyformat!("%(a)*d" % {"a": 1});
}
