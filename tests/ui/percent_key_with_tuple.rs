fn main() {
    ustr::pyformat!("%(a)s" % (1,));
}
