fn main() {
    ustr::pyformat!("{:>width$}", 1);
}
