fn main() {
    ustr::pyformat!("{:.2f%}", 1.5);
}
