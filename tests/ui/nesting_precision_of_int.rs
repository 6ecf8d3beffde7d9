fn main() {
    ustr::pyformat!("{:.{}}", 15, 2);
}
