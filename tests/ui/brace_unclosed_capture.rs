fn main() {
    let total = 1;
    ustr::pyformat!("sum: {total");
}
