fn main() {
    ustr::pyformat!("%s scored %d" % ("Ada",));
}
