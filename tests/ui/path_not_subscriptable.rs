fn main() {
    ustr::pyformat!("{0[1]}", 12.5);
}
