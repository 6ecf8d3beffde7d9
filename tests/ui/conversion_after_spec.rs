fn main() {
    ustr::pyformat!("{:>10!r}", "a");
}
