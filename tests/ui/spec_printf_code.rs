fn main() {
    ustr::pyformat!("{:5i}", 3);
}
