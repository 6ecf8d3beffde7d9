fn main() {
    ustr::pyformat!("{:.2d}", 1);
}
