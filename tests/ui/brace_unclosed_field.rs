fn main() {
    ustr::pyformat!("sum: {0", 1);
}
