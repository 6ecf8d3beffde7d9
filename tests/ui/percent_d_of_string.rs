fn main() {
    ustr::pyformat!("%s: %d" % ("Ada", "3"));
}
