fn main() {
    let total = 3;
    ustr::pyformat!("sum: {total:q}");
}
