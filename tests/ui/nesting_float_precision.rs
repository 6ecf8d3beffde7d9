fn main() {
    ustr::pyformat!("{:.{}f}", 1.0, 2.0);
}
