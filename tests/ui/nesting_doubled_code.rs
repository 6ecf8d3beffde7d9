fn main() {
    ustr::pyformat!("{:.{}ff}", 1.5, 2);
}
