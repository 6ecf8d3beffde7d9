fn main() {
    ustr::pyformat!("{!r:d}", 5);
}
