fn main() {
    ustr::pyformat!("{0[-1]}", vec![1, 2]);
}
