fn main() {
    ustr::pyformat!("{:.f}", 1.5);
}
