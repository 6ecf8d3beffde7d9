fn main() {
    let x = 5;
    ustr::pyformat!("{:s}", x);
}
