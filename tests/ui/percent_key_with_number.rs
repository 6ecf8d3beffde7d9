fn main() {
    ustr::pyformat!("%(a)s" % 1.5f64);
}
