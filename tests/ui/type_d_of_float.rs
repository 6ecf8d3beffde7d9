fn main() {
    let price = 9.5;
    ustr::pyformat!("{:d}", price * 2.0);
}
