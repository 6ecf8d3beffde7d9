fn main() {
    ustr::pyformat!("%s" % ("Ada", 3));
}
