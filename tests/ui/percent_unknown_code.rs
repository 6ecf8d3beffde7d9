fn main() {
    ustr::pyformat!("%5y" % 1);
}
