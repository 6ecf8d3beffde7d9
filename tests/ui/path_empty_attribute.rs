fn main() {
    ustr::pyformat!("{0.}", 1);
}
