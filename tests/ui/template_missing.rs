fn main() {
    ustr::pyformat!();
}
