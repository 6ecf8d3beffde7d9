fn main() {
    ustr::pyformat!("{:+c}", 65);
}
