fn main() {
    ustr::pyformat!("%b" % 1);
}
