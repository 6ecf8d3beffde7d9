fn main() {
    ustr::pyformat!("%*d" % (2.0, 1));
}
