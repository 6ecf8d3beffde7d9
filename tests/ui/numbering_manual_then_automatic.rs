fn main() {
    ustr::pyformat!("{0} and {}", 1, 2);
}
