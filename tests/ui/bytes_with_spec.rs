fn main() {
    ustr::pyformat!("{:>8}", ustr::Bytes::new(b"a"));
}
