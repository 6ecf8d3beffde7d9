fn main() {
    let xs = vec![1];
    ustr::pyformat!("{}", *xs);
}
