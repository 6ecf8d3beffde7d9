fn main() {
    ustr::pyformat!("%d%" % 50);
}
