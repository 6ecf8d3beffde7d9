fn main() {
    ustr::pyformat!("{!r>10}", "a");
}
