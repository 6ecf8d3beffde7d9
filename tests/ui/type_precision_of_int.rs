fn main() {
    ustr::pyformat!("{:.2}", 5u64);
}
