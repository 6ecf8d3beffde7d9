fn main() {
    let items = vec![1, 2];
    ustr::pyformat!("items: {:?}", items);
}
