fn main() {
    ustr::pyformat!("{:,x}", 1000);
}
