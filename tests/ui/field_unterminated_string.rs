fn main() {
    ustr::pyformat!("{it's}");
}
