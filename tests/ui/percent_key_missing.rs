fn main() {
    ustr::pyformat!("%(a)s" % {"b": 1});
}
