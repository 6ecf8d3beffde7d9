fn main() {
    ustr::pyformat!("{} and {1}", 1, 2);
}
