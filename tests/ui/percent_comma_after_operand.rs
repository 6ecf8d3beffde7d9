fn main() {
    ustr::pyformat!("%s %s" % 1, 2);
}
