fn main() {
    ustr::pyformat!("{:.*}", 2, 1.5);
}
