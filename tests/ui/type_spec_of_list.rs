fn main() {
    ustr::pyformat!("{:>10}", vec![1, 2]);
}
