fn main() {
    ustr::pyformat!("%x" % 1.5);
}
