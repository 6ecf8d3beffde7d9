fn main() {
    ustr::pyformat!("{:,}", "1000");
}
