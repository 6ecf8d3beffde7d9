fn main() {
    ustr::pyformat!("{:,10d}", 3);
}
