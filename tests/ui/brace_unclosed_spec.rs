fn main() {
    ustr::pyformat!("sum: {0:>5 items", 1);
}
